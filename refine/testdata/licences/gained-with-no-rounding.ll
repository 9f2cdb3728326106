; EXPECT: unknown
; REASON: may stand for the source's | no operation of the source was found to hand down
; WHY: A later pass may hand the flag on to an operation that rounds.

define float @src_negation(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = fneg float %a
  %o = fmul float %r, %a
  ret float %o
}

define float @tgt_negation(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = fneg reassoc float %a
  %o = fmul float %r, %a
  ret float %o
}

define float @src_select(float %a, float %b, i1 %c) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = select i1 %c, float %a, float 1.0
  %o = fmul float %r, %a
  ret float %o
}

define float @tgt_select(float %a, float %b, i1 %c) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = select afn i1 %c, float %a, float 1.0
  %o = fmul float %r, %a
  ret float %o
}

define float @src_phi(float %a, float %b, i1 %c) {
e:
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  br i1 %c, label %A, label %B
A:
  call void @u()
  br label %B
B:
  %r = phi float [%a, %A], [1.0, %e]
  ret float %r
}

define float @tgt_phi(float %a, float %b, i1 %c) {
e:
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  br i1 %c, label %A, label %B
A:
  call void @u()
  br label %B
B:
  %r = phi reassoc float [%a, %A], [1.0, %e]
  ret float %r
}

define float @src_maximum(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = call float @llvm.maxnum.f32(float %a, float 1.0)
  %o = fmul float %r, %a
  ret float %o
}

define float @tgt_maximum(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = call reassoc float @llvm.maxnum.f32(float %a, float 1.0)
  %o = fmul float %r, %a
  ret float %o
}

define double @src_extension(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = fpext float %a to double
  ret double %r
}

define double @tgt_extension(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %r = fpext contract float %a to double
  ret double %r
}

define float @src_inserted(float %a) {
  %k = fmul fast float %a, %a
  call void @uf(float %k)
  ret float %a
}

define float @tgt_inserted(float %a) {
  %k = fmul fast float %a, %a
  call void @uf(float %k)
  %r = call reassoc float @llvm.copysign.f32(float %a, float %a)
  ret float %r
}

define float @src_integer_sum(float %a, float %b) {
  %k = fmul fast float %a, %b
  call void @uf(float %k)
  %t = fptosi float %a to i8
  %i = sext i8 %t to i32
  %j = add i32 %i, 1
  %r = sitofp i32 %j to float
  ret float %r
}

define float @tgt_integer_sum(float %a, float %b) {
  %k = fmul fast float %a, %b
  call void @uf(float %k)
  %t = fptosi float %a to i8
  %i = sitofp i8 %t to float
  %r = fadd reassoc float %i, 1.0
  ret float %r
}

define float @src_fence_below_copysign(float %a, float %b) {
  %s = fadd reassoc float %a, %b
  %f = call float @llvm.arithmetic.fence.f32(float %s)
  %f2 = call float @llvm.copysign.f32(float %f, float 1.0)
  %r = fsub reassoc float %f2, %a
  ret float %r
}

define float @tgt_fence_below_copysign(float %a, float %b) {
  %s = fadd reassoc float %a, %b
  %f2 = call float @llvm.copysign.f32(float %s, float 1.0)
  %r = fsub reassoc float %f2, %a
  ret float %r
}

declare void @uf(float)
declare void @u()
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.copysign.f32(float, float)
declare float @llvm.arithmetic.fence.f32(float)
