; EXPECT: invalid
; KIND: flags
; WHY: The attribute acts on these too.

define float @src_select(float %a, i1 %c) {
  %r = select i1 %c, float %a, float 1.0
  ret float %r
}

define float @tgt_select(float %a, i1 %c) "no-nans-fp-math"="true" {
  %r = select i1 %c, float %a, float 1.0
  ret float %r
}

define float @src_truncation(double %a) {
  %r = fptrunc double %a to float
  ret float %r
}

define float @tgt_truncation(double %a) "no-infs-fp-math"="true" {
  %r = fptrunc double %a to float
  ret float %r
}

define i1 @src_class(float %a) {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 3)
  ret i1 %r
}

define i1 @tgt_class(float %a) "no-nans-fp-math"="true" {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 3)
  ret i1 %r
}

declare i1 @llvm.is.fpclass.f32(float, i32)
