; EXPECT: valid
; WHY: The double result is inexact only when it overflows half anyway or when the product is far too small to move the addend to a tie. NaN payloads survive the widening and narrowing.

define half @src(half %p, half %q, half %r) {
  %out = call half @llvm.fma.f16(half %p, half %q, half %r)
  ret half %out
}

define half @tgt(half %p, half %q, half %r) {
  %wp = fpext half %p to double
  %wq = fpext half %q to double
  %wr = fpext half %r to double
  %wide = call double @llvm.fma.f64(double %wp, double %wq, double %wr)
  %out = fptrunc double %wide to half
  ret half %out
}

declare half @llvm.fma.f16(half, half, half)
declare double @llvm.fma.f64(double, double, double)
