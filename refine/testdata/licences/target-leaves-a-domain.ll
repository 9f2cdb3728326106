; EXPECT: invalid
; KIND: poison
; WHY: The two arc sines cancel only between -1 and 1.

define double @src_domain(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_domain(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %u = call fast double @asin(double %x) memory(none)
  %u1 = fadd fast double %r0, %u
  %r = fsub fast double %u1, %u
  ret double %r
}

declare double @asin(double) nounwind willreturn
