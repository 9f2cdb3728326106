; EXPECT: invalid
; KIND: memory
; WHY: pow sets ERANGE when the square overflows, and the multiplication does not.
; REPORT: llvm/llvm-project#183099
target triple = "x86_64-unknown-linux-gnu"

declare double @pow(double, double)

define double @src(double %v) {
  %sq = call double @pow(double %v, double 2.0)
  ret double %sq
}

define double @tgt(double %v) {
  %sq = fmul double %v, %v
  ret double %sq
}
