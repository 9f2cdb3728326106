; EXPECT: unsupported
; REASON: a cast between address spaces 0 and 3
; WHY: Whether a pointer is usable in another address space is up to the machine.

define i8 @src_cast_new(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @tgt_cast_new(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(3)
  %v = load i8, ptr addrspace(3) %q
  ret i8 %v
}
