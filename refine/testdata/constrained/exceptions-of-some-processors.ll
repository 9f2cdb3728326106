; EXPECT: unknown
; REASON: approximation
; WHY: Each new operation may raise an exception.

define void @src_product(float noundef nofpclass(nan) %a, float noundef nofpclass(nan) %b) strictfp {
  ret void
}

define void @tgt_product(float noundef nofpclass(nan) %a, float noundef nofpclass(nan) %b) strictfp {
  %r = call float @llvm.experimental.constrained.fmuladd.f32(float %a, float %b, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret void
}

define void @src_invalid_product() strictfp {
  ret void
}

define void @tgt_invalid_product() strictfp {
  %r = call float @llvm.experimental.constrained.fma.f32(float 0.0, float 0x7FF0000000000000, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @src_flushed() strictfp "denormal-fp-math"="preserve-sign,ieee" {
  ret void
}

define void @tgt_flushed() strictfp "denormal-fp-math"="preserve-sign,ieee" {
  %r = call float @llvm.experimental.constrained.fmul.f32(float 0x3810000000000000, float 0.5, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}
