; EXPECT: invalid
; KIND: poison
; WHY: A negative subnormal is read as -0.

define double @src(double nofpclass(nzero) %value) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

define nofpclass(nzero sub) double @tgt(double nofpclass(nzero) %value) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

declare { double, i32 } @llvm.frexp.f64.i32(double)
