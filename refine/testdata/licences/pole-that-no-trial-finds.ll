; EXPECT: unknown
; REASON: no steps were found
; WHY: The target divides by zero where the source has a value.

define double @src_far(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_far(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %d0 = fmul fast double %x, %x
  %d = fsub fast double %d0, 1.0e12
  %u1 = fmul fast double %r0, %d
  %r = fdiv fast double %u1, %d
  ret double %r
}

define double @src_double_root(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_double_root(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %d0 = fsub fast double %x, 6.0
  %d1 = fmul fast double %d0, %x
  %d = fadd fast double %d1, 9.0
  %u1 = fmul fast double %r0, %d
  %r = fdiv fast double %u1, %d
  ret double %r
}

define double @src_point(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_point(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %d0 = fsub fast double %x, 3.0
  %d1 = fmul fast double %d0, %d0
  %d2 = fsub fast double %y, 5.0
  %d3 = fmul fast double %d2, %d2
  %d = fadd fast double %d1, %d3
  %u1 = fmul fast double %r0, %d
  %r = fdiv fast double %u1, %d
  ret double %r
}

define double @src_base(double %x, double %y, double %z) {
  %u = fmul fast double %x, %x
  %d = fsub fast double %u, 1.0e12
  %t = call fast double @pow(double %d, double %y) memory(none)
  %r = fmul fast double %t, %z
  ret double %r
}

define double @tgt_base(double %x, double %y, double %z) {
  %u = fmul fast double %x, %x
  %d = fsub fast double %u, 1.0e12
  %t = call fast double @pow(double %d, double %y) memory(none)
  %s = fmul fast double %d, %z
  %s1 = fmul fast double %s, %t
  %r = fdiv fast double %s1, %d
  ret double %r
}

declare double @pow(double, double) nounwind willreturn
