; EXPECT: valid
; WHY: The order of a reduction to an extremum is not given, so neither is which partial result is flushed.

define float @src_reversed(<4 x float> %x) "denormal-fp-math"="preserve-sign,ieee" {
  %a = shufflevector <4 x float> %x, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0 >
  %r = call float @llvm.vector.reduce.fminimum.v4f32(<4 x float> %a)
  ret float %r
}

define float @tgt_reversed(<4 x float> %x) "denormal-fp-math"="preserve-sign,ieee" {
  %a = shufflevector <4 x float> %x, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3 >
  %r = call float @llvm.vector.reduce.fminimum.v4f32(<4 x float> %a)
  ret float %r
}

declare float @llvm.vector.reduce.fminimum.v4f32(<4 x float>)
