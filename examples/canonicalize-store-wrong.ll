; EXPECT: invalid
; KIND: memory
; WHY: The mode keeps the sign of what it flushes.

declare double @llvm.canonicalize.f64(double)

define void @src(double* %out) "denormal-fp-math"="preserve-sign" {
  %c = call double @llvm.canonicalize.f64(double 0x8000000000000400)
  store double %c, double* %out
  ret void
}

define void @tgt(double* %out) "denormal-fp-math"="preserve-sign" {
  store double 0.0, double* %out
  ret void
}
