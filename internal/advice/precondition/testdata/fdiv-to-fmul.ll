; foldFDivConstantDivisor: C has an exact inverse, which is normal.
define double @src(double %x, double %C) {
  %r = fdiv double %x, %C
  ret double %r
}
define double @tgt(double %x, double %C) {
  %inverse = fdiv double 1.0, %C
  %r = fmul double %x, %inverse
  ret double %r
}
define i1 @llvm(double %x, double %C) {
  %bits = bitcast double %C to i64
  %fraction = and i64 %bits, 4503599627370495
  %power = icmp eq i64 %fraction, 0
  %inverse = fdiv double 1.0, %C
  %a = call i1 @llvm.is.fpclass.f64(double %C, i32 264)
  %b = call i1 @llvm.is.fpclass.f64(double %inverse, i32 264)
  %normal = and i1 %a, %b
  %r = and i1 %power, %normal
  ret i1 %r
}
