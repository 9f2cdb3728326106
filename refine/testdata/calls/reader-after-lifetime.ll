; EXPECT: unknown
; REASON: an approximation of the memory that a call reads
; WHY: The local is dead when the callee reads it.
declare float @rd(ptr) nounwind willreturn

define float @src(float %x) {
  %a = alloca float
  store float %x, ptr %a
  %r = call float @rd(ptr %a) memory(read)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret float %r
}

define float @tgt(float %x) {
  %a = alloca float
  store float %x, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %r = call float @rd(ptr %a) memory(read)
  ret float %r
}
