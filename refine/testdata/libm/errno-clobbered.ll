; EXPECT: invalid
; KIND: memory
; WHY: The target adds pow(0, -1), which sets errno to ERANGE in glibc, to a function that does nothing.
declare double @pow(double,double)
define void @src(double %x) {
  ret void
}
define void @tgt(double %x) {
  %p = call double @pow(double 0.0, double -1.0)
  ret void
}
