; EXPECT: invalid
; KIND: value
; WHY: The target computes 100x and the source 4x, however large the terms that cancel.
define float @src(float %x) {
  %a = fmul reassoc nsz float %x, 3.0
  %r = fadd reassoc nsz float %a, %x
  ret float %r
}

define float @tgt(float %x) {
  %a = fmul reassoc nsz float %x, 0x4200000000000000
  %b = fmul reassoc nsz float %x, 100.0
  %c = fadd reassoc nsz float %a, %b
  %r = fsub reassoc nsz float %c, %a
  ret float %r
}

define float @src_const_slack(float %x) {
  %a = fadd reassoc nsz float %x, 1.0e8
  %b = fadd reassoc nsz float %a, 1.0
  %r = fsub reassoc nsz float %b, 1.0e8
  ret float %r
}

define float @tgt_const_slack(float %x) {
  %r = fadd reassoc nsz float %x, 4.0
  ret float %r
}

define float @src_slack_product(float %x) {
  %a = fadd reassoc nsz float %x, 1.0e4
  %b = fmul reassoc nsz float %a, 10001.0
  %r = fsub reassoc nsz float %b, 100010000.0
  ret float %r
}

define float @tgt_slack_product(float %x) {
  %m = fmul reassoc nsz float %x, 10001.0
  %r = fadd reassoc nsz float %m, 3.0
  ret float %r
}
