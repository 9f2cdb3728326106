; EXPECT: invalid
; KIND: value
; WHY: Flushing never changes a true -0, so canonicalize can give one.

define i1 @src(float %a) "denormal-fp-math"="preserve-sign,positive-zero" {
  %c = call float @llvm.canonicalize.f32(float %a)
  %r = call i1 @llvm.is.fpclass.f32(float %c, i32 32)
  ret i1 %r
}

define i1 @tgt(float %a) "denormal-fp-math"="preserve-sign,positive-zero" {
  ret i1 false
}
