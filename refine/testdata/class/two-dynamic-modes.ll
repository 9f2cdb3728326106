; EXPECT: invalid
; KIND: value
; WHY: The mode of float is set apart from that of double.

define i1 @src_dyn() "denormal-fp-math"="dynamic" "denormal-fp-math-f32"="dynamic" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}

define i1 @tgt_dyn() "denormal-fp-math"="dynamic" "denormal-fp-math-f32"="dynamic" {
  %r = fcmp oeq double 0x0000000000000001, 0.0
  ret i1 %r
}
