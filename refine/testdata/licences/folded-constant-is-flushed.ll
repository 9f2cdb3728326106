; EXPECT: invalid
; KIND: value
; WHY: The folded constant is subnormal, and so is read as zero.

define float @src_reassoc_denorm_ftz(float %a) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %t = fmul reassoc float %a, 0x3BE0000000000000
  %r = fmul reassoc float %t, 0x3BE0000000000000
  ret float %r
}

define float @tgt_reassoc_denorm_ftz(float %a) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul reassoc float %a, 0x37D0000000000000
  ret float %r
}

define float @src_arcp_denorm_ftz2(float %a) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fdiv arcp float %a, 0x47E0000000000000
  ret float %r
}

define float @tgt_arcp_denorm_ftz2(float %a) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul arcp float %a, 0x3800000000000000
  ret float %r
}
