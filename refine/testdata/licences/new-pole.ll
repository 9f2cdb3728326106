; EXPECT: invalid
; KIND: value | poison
; WHY: The target is NaN at a point where the source has a value.

define float @src_quotient(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %x, %y
  %r = fadd reassoc nsz float %a, %z
  ret float %r
}

define float @tgt_quotient(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %y, %z
  %b = fadd reassoc nsz float %a, %x
  %m = fmul reassoc nsz float %b, %y
  %r = fdiv reassoc nsz float %m, %y
  ret float %r
}

define float @src_reciprocal_root(float %x) {
  %r = call fast float @llvm.sqrt(float %x)
  ret float %r
}

define float @tgt_reciprocal_root(float %x) {
  %s = call fast float @llvm.sqrt(float %x)
  %i = fdiv fast float 1.0, %s
  %r = fmul fast float %x, %i
  ret float %r
}

define float @src_power(float %x) {
  %r = call afn float @llvm.pow(float %x, float 1.5)
  ret float %r
}

define float @tgt_power(float %x) {
  %s = call afn float @llvm.sqrt(float %x)
  %q = fmul float %x, %x
  %r = fdiv float %q, %s
  ret float %r
}

define float @src_pole_tan(float %x) {
  %r = call afn float @llvm.cos(float %x)
  ret float %r
}

define float @tgt_pole_tan(float %x) {
  %s = call afn float @llvm.sin(float %x)
  %t = call afn float @llvm.tan(float %x)
  %r = fdiv float %s, %t
  ret float %r
}
