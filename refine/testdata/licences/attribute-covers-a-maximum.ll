; EXPECT: conditional
; WHY: Without NaNs the two maxima agree.

define float @src_maximum(float %a, float %b) "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" {
  %r = call float @llvm.maximum.f32(float %a, float %b)
  ret float %r
}

define float @tgt_maximum(float %a, float %b) "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" {
  %r = call float @llvm.maxnum.f32(float %a, float %b)
  ret float %r
}

declare float @llvm.maximum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
