; EXPECT: valid
; WHY: The load is within the lifetime.

define float @src(float %x) {
  %t = alloca float
  call void @llvm.lifetime.start.p0(ptr %t)
  store float %x, ptr %t
  %v = load float, ptr %t
  call void @llvm.lifetime.end.p0(ptr %t)
  ret float %v
}

define float @tgt(float %x) {
  ret float %x
}
