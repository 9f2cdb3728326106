; EXPECT: unknown
; REASON: keeps the alignment
; WHY: LLVM removes such casts, and the LangRef does not say that they keep the low bits.

define void @src_store(ptr addrspace(3) %p) {
  %g = addrspacecast ptr addrspace(3) %p to ptr
  store atomic i32 1, ptr %g monotonic, align 4
  ret void
}

define void @tgt_store(ptr addrspace(3) %p) {
  %g = addrspacecast ptr addrspace(3) %p to ptr
  store atomic i32 1, ptr addrspace(3) %p monotonic, align 4
  ret void
}
