; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: Where %c is false, the strict %s feeds a flagged operation in the target alone.

define double @src_product(double %x, double %y, double %z, i1 %c) {
  %s = fadd double %x, %z
  %mm = fmul reassoc double %x, %y
  %r = select i1 %c, double %mm, double %s
  %r2 = fadd double %r, %z
  ret double %r2
}

define double @tgt_product(double %x, double %y, double %z, i1 %c) {
  %s = fadd double %x, %z
  %mm = fmul reassoc double %x, %y
  %u = select i1 %c, double %x, double %s
  %o = select i1 %c, double %y, double 1.0
  %r = fmul reassoc double %u, %o
  %r2 = fadd double %r, %z
  ret double %r2
}

define double @src_sum(double %x, double %y, double %z, i1 %c) {
  %s = fmul double %x, %z
  %mm = fadd reassoc nnan double %x, %y
  %r = select nnan i1 %c, double %mm, double %s
  ret double %r
}

define double @tgt_sum(double %x, double %y, double %z, i1 %c) {
  %s = fmul double %x, %z
  %mm = fadd reassoc nnan double %x, %y
  %u = select i1 %c, double %x, double %s
  %o = select i1 %c, double %y, double -0.0
  %r = fadd reassoc nnan double %u, %o
  ret double %r
}

define double @src_constant_expression(double %x, double %y, double %z, i1 %c) {
  %s = fadd double %x, %z
  %t = fmul reassoc double %x, %y
  %r = select i1 %c, double %t, double %s
  %r2 = fadd double %r, %z
  ret double %r2
}

define double @tgt_constant_expression(double %x, double %y, double %z, i1 %c) {
  %s = fadd double %x, %z
  %t = fmul reassoc double %x, %y
  %u = select i1 %c, double %x, double %s
  %o = select i1 %c, double %y, double bitcast (i64 4607182418800017408 to double)
  %r = fmul reassoc double %u, %o
  %r2 = fadd double %r, %z
  ret double %r2
}
