; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: The flag moves to the other arm, behind a cast to an integer.

define void @src(double %x, double %y, i1 %c, ptr %p) {
  %a = fmul reassoc double %x, %y
  %s = fptrunc double %a to float
  %t = fptrunc reassoc double %a to float
  %u = select i1 %c, float %s, float %t
  %b = fpext float %u to double
  store double %a, ptr %p
  %r = fptosi double %b to i32
  store i32 %r, ptr @g
  ret void
}

define void @tgt(double %x, double %y, i1 %c, ptr %p) {
  %a = fmul reassoc double %x, %y
  %s = fptrunc double %a to float
  %t = fptrunc reassoc double %a to float
  %u = select i1 %c, float %t, float %s
  %b = fpext float %u to double
  store double %a, ptr %p
  %r = fptosi double %b to i32
  store i32 %r, ptr @g
  ret void
}

@g = global i32 0
