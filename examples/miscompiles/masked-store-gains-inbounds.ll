; EXPECT: invalid
; KIND: ub
; WHY: With the first lane off, the base may lie outside the object.

define void @src(ptr %p, <2 x float> %v) {
  call void @llvm.masked.store.v2f32.p0(<2 x float> %v, ptr align 4 %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define void @tgt(ptr %p, <2 x float> %v) {
  %1 = extractelement <2 x float> %v, i64 1
  %2 = getelementptr inbounds float, ptr %p, i32 1
  store float %1, ptr %2, align 4
  ret void
}
