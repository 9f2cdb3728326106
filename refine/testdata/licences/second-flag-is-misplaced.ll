; EXPECT: unknown
; REASON: no steps were found | lets be approximate
; WHY: The step needs a flag that only another operation of the expression has.

define double @src_reciprocal(double %x, double %y, double %z) {
  %s = fdiv reassoc double %x, %y
  %t = fadd reassoc double %s, %z
  %r = fadd reassoc arcp double %t, %x
  ret double %r
}

define double @tgt_reciprocal(double %x, double %y, double %z) {
  %o = fdiv reassoc double 1.0, %y
  %s = fmul reassoc double %x, %o
  %t = fadd reassoc double %s, %z
  %r = fadd reassoc arcp double %t, %x
  ret double %r
}

define double @src_fusion(double %x, double %y, double %z) {
  %s = fmul reassoc double %x, %y
  %t = fadd reassoc double %s, %z
  %u = fmul reassoc double %t, %z
  %r = fmul reassoc contract double %u, %x
  ret double %r
}

define double @tgt_fusion(double %x, double %y, double %z) {
  %t = call reassoc double @llvm.fma.f64(double %x, double %y, double %z)
  %u = fmul reassoc double %t, %z
  %r = fmul reassoc contract double %u, %x
  ret double %r
}

define double @src_narrower_call(double %x, double %y, float %a) {
  %u = fpext float %a to double
  %s = call reassoc double @llvm.sin.f64(double %u)
  %t = fadd reassoc double %s, %x
  %r = fadd reassoc afn double %t, %y
  ret double %r
}

define double @tgt_narrower_call(double %x, double %y, float %a) {
  %u = fpext float %a to double
  %o = call reassoc float @llvm.sin.f32(float %a)
  %s = fpext float %o to double
  %t = fadd reassoc double %s, %x
  %r = fadd reassoc afn double %t, %y
  ret double %r
}

define double @src_narrower_sum(float %a, float %b) {
  %s = fmul reassoc float %a, %a
  %t = fpext float %s to double
  %u = fpext float %b to double
  %o = fmul reassoc double %u, %u
  %r = fadd reassoc double %t, %o
  ret double %r
}

define double @tgt_narrower_sum(float %a, float %b) {
  %s = fmul reassoc float %a, %a
  %o = fmul reassoc float %b, %b
  %t = fadd reassoc float %s, %o
  %r = fpext float %t to double
  ret double %r
}

define double @src_narrower_conversion(double %x, i32 %n, i32 %m) {
  %s0 = sitofp i32 %m to float
  %t0 = fpext float %s0 to double
  %t = sitofp i32 %n to double
  %u = fadd reassoc double %t, %x
  %r = fadd reassoc double %u, %t0
  ret double %r
}

define double @tgt_narrower_conversion(double %x, i32 %n, i32 %m) {
  %s0 = sitofp i32 %m to float
  %t0 = fpext float %s0 to double
  %s = sitofp i32 %n to float
  %t = fpext float %s to double
  %u = fadd reassoc double %t, %x
  %r = fadd reassoc double %u, %t0
  ret double %r
}

declare double @llvm.fma.f64(double, double, double)
declare double @llvm.sin.f64(double)
declare float @llvm.sin.f32(float)
