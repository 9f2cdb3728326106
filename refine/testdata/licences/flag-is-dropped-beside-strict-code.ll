; EXPECT: valid
; WHY: The source need not use the flag that the target drops.

define double @src(double %x, double %y, double %z) {
  %a = fmul reassoc double %x, %y
  %b = fmul reassoc double %x, %z
  %s = fsub double %a, 1.0
  %t = fadd double %s, %b
  ret double %t
}

define double @tgt(double %x, double %y, double %z) {
  %a = fmul reassoc double %x, %y
  %b = fmul double %x, %z
  %s = fadd double %a, -1.0
  %t = fadd double %s, %b
  ret double %t
}
