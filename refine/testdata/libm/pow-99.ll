; EXPECT: unknown
; REASON: an approximation of pow on double, whether an underflow does not set errno
; WHY: (int)pow(10, 2) is folded to 99; glibc gives 100.
declare double @pow(double,double)
define i32 @src() {
  %p = call double @pow(double 10.0, double 2.0)
  %r = fptosi double %p to i32
  ret i32 %r
}
define i32 @tgt() {
  ret i32 99
}
