; EXPECT: unknown
; REASON: no steps were found | lets be approximate
; WHY: The flags may allow the rewrite, though no step is known for it.

define double @src_remainder(double %x, double %y) {
  %r = frem fast double %x, %y
  ret double %r
}

define double @tgt_remainder(double %x, double %y) {
  %s = fdiv fast double %x, %y
  %t = call fast double @llvm.trunc.f64(double %s)
  %u = fmul fast double %t, %y
  %r = fsub fast double %x, %u
  ret double %r
}

define half @src_two_truncations(double %x) {
  %s = fptrunc fast double %x to float
  %r = fptrunc fast float %s to half
  ret half %r
}

define half @tgt_two_truncations(double %x) {
  %r = fptrunc fast double %x to half
  ret half %r
}

define float @src_constrained(float %a) strictfp {
  %s = call fast float @llvm.experimental.constrained.fadd.f32(float %a, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %r = call fast float @llvm.experimental.constrained.fadd.f32(float %s, float 2.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

define float @tgt_constrained(float %a) strictfp {
  %r = call fast float @llvm.experimental.constrained.fadd.f32(float %a, float 3.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

define float @src_other_zero(float %a, float %b) {
  %t = fcmp one float %a, 0.0
  %mm = fmul float %a, 32.0
  %s = select i1 %t, float %a, float %mm
  %d = fadd float %b, %s
  %r = fsub nsz reassoc float %b, %d
  ret float %r
}

define float @tgt_other_zero(float %a, float %b) {
  %r = fneg nsz reassoc float %a
  ret float %r
}

define double @src_past_an_infinity(double %x, double %y, double %z) {
  %s = fdiv reassoc double -0.0, %y
  %t = call reassoc arcp double @llvm.sqrt.f64(double %s)
  %u = fdiv reassoc arcp double %x, %t
  %r = call double @fdim(double %z, double %u)
  ret double %r
}

define double @tgt_past_an_infinity(double %x, double %y, double %z) {
  %s = fdiv reassoc double %y, -0.0
  %t = call reassoc arcp double @llvm.sqrt.f64(double %s)
  %u = fmul reassoc arcp double %x, %t
  %r = call double @fdim(double %z, double %u)
  ret double %r
}

define double @src_folded_call(double %x) {
  %s = call double @llvm.cos.f64(double 1.0)
  %r = fdiv arcp double %x, %s
  ret double %r
}

define double @tgt_folded_call(double %x) {
  %r = fmul arcp double %x, 0x3FFD9CF0F125CC29
  ret double %r
}

define float @src_infinite_base(i32 %n) {
  %s = sitofp i32 %n to float
  %r = call afn float @llvm.pow.f32(float 0xFFF0000000000000, float %s)
  ret float %r
}

define float @tgt_infinite_base(i32 %n) {
  %r = call afn float @llvm.powi.f32.i32(float 0xFFF0000000000000, i32 %n)
  ret float %r
}

declare double @llvm.trunc.f64(double)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare double @llvm.sqrt.f64(double)
declare double @fdim(double, double) nounwind willreturn
declare double @llvm.cos.f64(double)
declare float @llvm.pow.f32(float, float)
declare float @llvm.powi.f32.i32(float, i32)
