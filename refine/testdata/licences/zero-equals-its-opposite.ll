; EXPECT: conditional
; WHY: A product with zero is regrouped below a negation.

define float @src_product(float %a) {
  %s = fmul float 2.0, %a
  %t = fmul reassoc float %s, 0.0
  %r = fneg float %t
  ret float %r
}

define float @tgt_product(float %a) {
  %r = fmul float %a, -0.0
  ret float %r
}
