; EXPECT: valid
; WHY: The same load feeds both.

define float @src(ptr addrspace(1) nonnull dereferenceable(4) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %v = load float, ptr %q
  %n = fsub float -0.0, %v
  ret float %n
}

define float @tgt(ptr addrspace(1) nonnull dereferenceable(4) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %v = load float, ptr %q
  %n = fneg float %v
  ret float %n
}
