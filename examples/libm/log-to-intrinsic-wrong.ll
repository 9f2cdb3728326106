; EXPECT: invalid
; KIND: memory
; WHY: The guard lets zero through, where log sets errno and the intrinsic does not.

define double @src(double %x) {
  %negative = fcmp olt double %x, 0.0
  %safe = select i1 %negative, double 1.0, double %x
  %log = call double @log(double %safe)
  ret double %log
}

define double @tgt(double %x) {
  %negative = fcmp olt double %x, 0.0
  %safe = select i1 %negative, double 1.0, double %x
  %log = call double @llvm.log.f64(double %safe)
  ret double %log
}

declare double @log(double)
