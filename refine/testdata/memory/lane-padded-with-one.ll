; EXPECT: valid
; WHY: The product with 1 may give another NaN, but only one that the source's square root may give too.
define void @src(ptr %out, float %x, float %y, float %z) {
  %r = call float @llvm.sqrt.f32(float %x)
  %a = fdiv float %y, %z
  %b = fmul float %a, %x
  %c = fmul float %y, %x
  %d = fmul float %z, %x
  %p1 = getelementptr inbounds float, ptr %out, i64 1
  %p2 = getelementptr inbounds float, ptr %out, i64 2
  %p3 = getelementptr inbounds float, ptr %out, i64 3
  store float %b, ptr %out
  store float %c, ptr %p1
  store float %d, ptr %p2
  store float %r, ptr %p3
  ret void
}
define void @tgt(ptr %out, float %x, float %y, float %z) {
  %r = call float @llvm.sqrt.f32(float %x)
  %a = fdiv float %y, %z
  %l0 = insertelement <4 x float> <float poison, float poison, float poison, float 1.0>, float %a, i32 0
  %l1 = insertelement <4 x float> %l0, float %y, i32 1
  %l = insertelement <4 x float> %l1, float %z, i32 2
  %m0 = insertelement <2 x float> poison, float %x, i32 0
  %m1 = insertelement <2 x float> %m0, float %r, i32 1
  %m = shufflevector <2 x float> %m1, <2 x float> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 1>
  %v = fmul <4 x float> %l, %m
  store <4 x float> %v, ptr %out, align 4
  ret void
}
