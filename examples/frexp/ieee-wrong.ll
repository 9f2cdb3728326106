; EXPECT: invalid
; KIND: poison
; WHY: Ruling out quiet NaNs is not enough: a signalling one may be quieted.

define double @src(double nofpclass(qnan) %value) {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

define nofpclass(qnan sub) double @tgt(double nofpclass(qnan) %value) {
  %split = call { double, i32 } @llvm.frexp.f64.i32(double %value)
  %mantissa = extractvalue { double, i32 } %split, 0
  ret double %mantissa
}

declare { double, i32 } @llvm.frexp.f64.i32(double)
