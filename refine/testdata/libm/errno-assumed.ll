; EXPECT: conditional
; WHY: Each changes errno in a way that LLVM allows itself, and that the verdict names.

define double @src_no_regard(double %x) {
  %r = call double @log(double %x) memory(read)
  ret double %r
}

define double @tgt_no_regard(double %x) {
  %r = call double @log(double %x)
  ret double %r
}

define double @src_nnan(double %x, double %y) {
  %r = call nnan double @fmod(double %x, double %y)
  ret double %r
}

define double @tgt_nnan(double %x, double %y) {
  %r = frem nnan double %x, %y
  ret double %r
}

define double @src_underflow() {
  %r = call double @exp(double -1.0e4)
  ret double 0.0
}

define double @tgt_underflow() {
  ret double 0.0
}

declare double @log(double)
declare double @exp(double)
declare double @fmod(double, double)
