; EXPECT: invalid
; KIND: value
; WHY: A subnormal operand is read as zero, so the minimum can be zero.

define i1 @src(float nofpclass(zero) %a) "denormal-fp-math"="preserve-sign" {
  %m = call float @llvm.minimum.f32(float %a, float 1.0)
  %r = call i1 @llvm.is.fpclass.f32(float %m, i32 96)
  ret i1 %r
}

define i1 @tgt(float nofpclass(zero) %a) "denormal-fp-math"="preserve-sign" {
  ret i1 false
}
