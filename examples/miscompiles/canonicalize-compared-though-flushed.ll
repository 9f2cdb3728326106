; EXPECT: invalid
; KIND: value
; WHY: canonicalize flushes a subnormal result, and the comparison reads the subnormal operand as it is.

define i1 @src(double %v) "denormal-fp-math"="preserve-sign,ieee" {
  %flushed = call double @llvm.canonicalize.f64(double %v)
  %r = fcmp oeq double %flushed, %v
  ret i1 %r
}

define i1 @tgt(double %v) "denormal-fp-math"="preserve-sign,ieee" {
  %r = fcmp ord double %v, 0.000000e+00
  ret i1 %r
}
