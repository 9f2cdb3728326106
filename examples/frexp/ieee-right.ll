; EXPECT: valid
; WHY: Every finite number but zero has a normal fraction, so only a zero gives a zero.

define double @src(double nofpclass(nan zero) %value) {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

define nofpclass(nan zero sub) double @tgt(double nofpclass(nan zero) %value) {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

declare { double, i32 } @llvm.frexp.f64.i32(double)
