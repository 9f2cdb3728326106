; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: The flag moves to the other arm, behind a cast to an integer.

define void @src(double %x, double %y, double %z, i1 %c, ptr %p) {
  %a = fmul reassoc double %x, %y
  %s = fcmp olt double %a, %z
  %t = fcmp reassoc olt double %a, %z
  %u = select i1 %c, i1 %s, i1 %t
  %b = uitofp i1 %u to double
  store double %a, ptr %p
  %r = fptosi double %b to i32
  store i32 %r, ptr @g
  ret void
}

define void @tgt(double %x, double %y, double %z, i1 %c, ptr %p) {
  %a = fmul reassoc double %x, %y
  %s = fcmp olt double %a, %z
  %t = fcmp reassoc olt double %a, %z
  %u = select i1 %c, i1 %t, i1 %s
  %b = uitofp i1 %u to double
  store double %a, ptr %p
  %r = fptosi double %b to i32
  store i32 %r, ptr @g
  ret void
}

@g = global i32 0
