; EXPECT: invalid
; KIND: value | poison
; WHY: What is assumed of roots and powers excuses no new pole, and no root of an unrelated base.

define double @src_inverted_root(double %x, double %y, double %z) {
  %t0 = fdiv fast double %x, %y
  %t1 = call fast double @llvm.sqrt.f64(double %t0)
  %t2 = fmul fast double %z, %t1
  ret double %t2
}

define double @tgt_inverted_root(double %x, double %y, double %z) {
  %t0 = fdiv fast double %y, %x
  %t1 = call fast double @llvm.sqrt.f64(double %t0)
  %t2 = fdiv fast double %z, %t1
  ret double %t2
}

define float @src_root_of_a_product(float %x, float %y, float %z) {
  %t0 = fmul reassoc float %x, %y
  %t1 = call reassoc float @llvm.sqrt.f32(float %t0)
  %t2 = fmul reassoc float %t1, %z
  ret float %t2
}

define float @tgt_root_of_a_product(float %x, float %y, float %z) {
  %t0 = fmul reassoc float %x, %y
  %t1 = fmul reassoc float %t0, %z
  %t2 = call reassoc float @llvm.sqrt.f32(float %t0)
  %t3 = fdiv reassoc float %t1, %t2
  ret float %t3
}

define double @src_unrelated_base(double %x, i32 %n) {
  %t0 = call fast double @llvm.powi.f64.i32(double %x, i32 %n)
  %t1 = call fast double @llvm.fabs.f64(double %x)
  %t2 = fmul fast double %t0, %t1
  ret double %t2
}

define double @tgt_unrelated_base(double %x, i32 %n) {
  %t0 = call fast double @llvm.sqrt.f64(double %x)
  %t1 = fmul fast double %t0, %t0
  %t2 = call fast double @llvm.powi.f64.i32(double %x, i32 %n)
  %t3 = fmul fast double %t1, %t2
  ret double %t3
}

declare double @llvm.fabs.f64(double)
declare double @llvm.powi.f64.i32(double, i32)
declare double @llvm.sqrt.f64(double)
declare float @llvm.sqrt.f32(float)
