; EXPECT: invalid
; KIND: value
; WHY: An empty mode is ieee.

define i1 @src_empty(float %a) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="" {
  %r = fcmp oeq float %a, 0.0
  ret i1 %r
}

define i1 @tgt_empty(float %a) "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="" {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 240)
  ret i1 %r
}
