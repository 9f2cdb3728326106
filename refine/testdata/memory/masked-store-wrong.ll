; EXPECT: invalid
; KIND: memory
; WHY: That is the other lane.

define void @src(ptr %p, <2 x float> %x) {
  call void @llvm.masked.store.v2f32.p0(<2 x float> %x, ptr align 4 %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define void @tgt(ptr %p, <2 x float> %x) {
  %f = extractelement <2 x float> %x, i32 0
  %g = getelementptr float, ptr %p, i64 1
  store float %f, ptr %g
  ret void
}
