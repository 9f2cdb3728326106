; EXPECT: invalid
; KIND: poison
; WHY: A negative subnormal is read as +0, so a negative operand can give a positive result.

define double @src(double nofpclass(pinf pzero psub pnorm) %value) "denormal-fp-math"="positive-zero,positive-zero" {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

define nofpclass(pinf pzero sub pnorm) double @tgt(double nofpclass(pinf pzero psub pnorm) %value) "denormal-fp-math"="positive-zero,positive-zero" {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

declare { double, i32 } @llvm.frexp.f64.i32(double)
