; EXPECT: invalid
; KIND: undef
; FLAGS: --undef-inputs
; WHY: The target may be negative.

define half @src(half %a) {
  %v4 = call half @llvm.fabs.f16(half %a)
  ret half %v4
}

define half @tgt(half %a) {
  %v2 = fcmp ule half %a, 0xH0000
  ret half %a
}
