; EXPECT: invalid
; KIND: value
; WHY: The negation is lost.

define float @src(ptr addrspace(1) nonnull dereferenceable(4) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %v = load float, ptr %q
  %n = fsub float -0.0, %v
  ret float %n
}

define float @tgt(ptr addrspace(1) nonnull dereferenceable(4) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %v = load float, ptr %q
  ret float %v
}
