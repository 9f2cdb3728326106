; EXPECT: unknown
; REASON: the target may have a pole that the source lacks, or a narrower domain
; WHY: The source is finite for a negative operand of its root or logarithm, and the target differs there.

define double @src_zeroth_power(double %x, double %z, i32 %n) {
  %t0 = call reassoc double @llvm.sqrt.f64(double %x)
  %t1 = call reassoc double @llvm.powi.f64.i32(double %t0, i32 %n)
  %t2 = call reassoc double @llvm.fabs.f64(double %x)
  %t3 = fadd reassoc double %t1, %t2
  %t4 = fadd reassoc double %t3, %z
  ret double %t4
}

define double @tgt_zeroth_power(double %x, double %z, i32 %n) {
  %t0 = call reassoc double @llvm.sqrt.f64(double %x)
  %t1 = call reassoc double @llvm.powi.f64.i32(double %t0, i32 %n)
  %t2 = fadd reassoc double %x, %z
  %t3 = fadd reassoc double %t1, %t2
  ret double %t3
}

define double @src_logarithm_of_zero(double %x, double %y) {
  %t0 = fmul reassoc double %x, %x
  %t1 = fmul reassoc double %t0, %y
  %t2 = call reassoc double @llvm.log.f64(double %t1)
  %t3 = call reassoc double @llvm.exp.f64(double %t2)
  %t4 = call reassoc double @llvm.fabs.f64(double %y)
  %t5 = fadd reassoc double %t3, %t4
  ret double %t5
}

define double @tgt_logarithm_of_zero(double %x, double %y) {
  %t0 = fmul reassoc double %x, %x
  %t1 = fmul reassoc double %t0, %y
  %t2 = fadd reassoc double %t1, %y
  ret double %t2
}

declare double @llvm.exp.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.log.f64(double)
declare double @llvm.powi.f64.i32(double, i32)
declare double @llvm.sqrt.f64(double)
