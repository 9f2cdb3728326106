; EXPECT: invalid
; KIND: value
; WHY: A dynamic mode of float need not be that of double, and an empty mode is ieee.

define i1 @src_dynamic() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}

define i1 @tgt_dynamic() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq double 0x0000000000000001, 0.0
  ret i1 %r
}

define i1 @src_empty(float %a) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="" {
  %r = fcmp oeq float %a, 0.0
  ret i1 %r
}

define i1 @tgt_empty(float %a) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="" {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 240)
  ret i1 %r
}
