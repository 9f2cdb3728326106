; EXPECT: invalid
; KIND: value
; WHY: A step needs its flag, whatever else the expression holds.

define double @src_of_a_call(double %x, double %y) {
  %u = call reassoc double @llvm.sin.f64(double %y)
  %r = fdiv reassoc double %x, %u
  ret double %r
}

define double @tgt_of_a_call(double %x, double %y) {
  %u = call reassoc double @llvm.sin.f64(double %y)
  %o = fdiv reassoc double 1.0, %u
  %r = fmul reassoc double %x, %o
  ret double %r
}

define double @src_of_a_constant(double %x, double %z) {
  %u = fmul reassoc double %z, 7.0
  %s = fdiv reassoc double %x, 3.0
  %r = fadd reassoc double %s, %u
  ret double %r
}

define double @tgt_of_a_constant(double %x, double %z) {
  %u = fmul reassoc double %z, 7.0
  %s = fmul reassoc double %x, 0x3FD5555555555555
  %r = fadd reassoc double %s, %u
  ret double %r
}

define double @src_other_quotient(double %x, double %y, double %z) {
  %u = fdiv reassoc arcp double %z, %x
  %s = fdiv reassoc double %x, %y
  %r = fadd reassoc double %s, %u
  ret double %r
}

define double @tgt_other_quotient(double %x, double %y, double %z) {
  %u = fdiv reassoc arcp double %z, %x
  %o = fdiv reassoc double 1.0, %y
  %s = fmul reassoc double %x, %o
  %r = fadd reassoc double %s, %u
  ret double %r
}

define double @src_times_zero(double %x, double %y, double %z) {
  %s = fmul reassoc double %x, 0.0
  %t = fadd reassoc double %s, %y
  %u = fmul reassoc double %t, %z
  %k = fadd reassoc nnan nsz double %z, %z
  %r = fadd reassoc double %u, %k
  ret double %r
}

define double @tgt_times_zero(double %x, double %y, double %z) {
  %u = fmul reassoc double %y, %z
  %k = fadd reassoc nnan nsz double %z, %z
  %r = fadd reassoc double %u, %k
  ret double %r
}

define double @src_minus_itself(double %x, double %y, double %z) {
  %s = fsub reassoc double %x, %x
  %u = fadd reassoc double %s, %y
  %k = fmul reassoc nnan double %z, %z
  %r = fadd reassoc double %u, %k
  ret double %r
}

define double @tgt_minus_itself(double %x, double %y, double %z) {
  %u = fadd reassoc double -0.0, %y
  %k = fmul reassoc nnan double %z, %z
  %r = fadd reassoc double %u, %k
  ret double %r
}

declare double @llvm.sin.f64(double)
