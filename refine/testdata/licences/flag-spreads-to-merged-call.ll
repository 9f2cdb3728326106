; EXPECT: unknown
; REASON: may stand for the source's
; WHY: The flagged call stands for one that had no flag.

define double @src_flag_sincos(double %x, ptr %p) {
  %s = call afn double @llvm.sin.f64(double %x)
  %o = call double @llvm.cos.f64(double %x)
  store double %o, ptr %p
  ret double %s
}

define double @tgt_flag_sincos(double %x, ptr %p) {
  %t = call afn {double, double} @llvm.sincos.f64(double %x)
  %s = extractvalue {double, double} %t, 0
  %o = extractvalue {double, double} %t, 1
  store double %o, ptr %p
  ret double %s
}

define <2 x float> @src_flag_veclib(<2 x float> %v, <2 x float> %w) {
  %t = fadd afn <2 x float> %w, %v
  %u = call <2 x float> @llvm.sin.v2f32(<2 x float> %v)
  %r = fadd <2 x float> %t, %u
  ret <2 x float> %r
}

define <2 x float> @tgt_flag_veclib(<2 x float> %v, <2 x float> %w) {
  %t = fadd afn <2 x float> %w, %v
  %u = call afn <2 x float> @_ZGVnN2v_sinf(<2 x float> %v) memory(none) nounwind willreturn
  %r = fadd <2 x float> %t, %u
  ret <2 x float> %r
}

define double @src_flag_constrained_cse(double %x, double %y, ptr %p) strictfp {
  %t = call arcp double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  store double %r, ptr %p
  ret double %t
}

define double @tgt_flag_constrained_cse(double %x, double %y, ptr %p) strictfp {
  %t = call arcp double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  store double %t, ptr %p
  ret double %t
}

define double @src_flag_strict_plain(double %x, ptr %p) strictfp {
  %t = call afn double @llvm.sin.f64(double %x) strictfp
  %u = call double @llvm.sin.f64(double %x) strictfp
  store double %u, ptr %p
  ret double %t
}

define double @tgt_flag_strict_plain(double %x, ptr %p) strictfp {
  %t = call afn double @llvm.sin.f64(double %x) strictfp
  store double %t, ptr %p
  ret double %t
}

define double @src_flag_nobuiltin(double %x, ptr %p) "no-builtins" {
  %t = call afn double @sin(double %x) memory(none) nounwind willreturn
  %u = call double @sin(double %x) memory(none) nounwind willreturn
  store double %u, ptr %p
  ret double %t
}

define double @tgt_flag_nobuiltin(double %x, ptr %p) "no-builtins" {
  %t = call afn double @sin(double %x) memory(none) nounwind willreturn
  store double %t, ptr %p
  ret double %t
}

define double @src_flag_indirect(double %x, ptr %p) {
  %t = fadd afn double %x, 1.0
  %r = call double %p(double %t)
  ret double %r
}

define double @tgt_flag_indirect(double %x, ptr %p) {
  %t = fadd afn double %x, 1.0
  %r = call afn double %p(double %t)
  ret double %r
}

define double @src_flag_sincos_split(double %x) {
  %t = fadd afn double %x, 1.0
  %u = call {double, double} @llvm.sincos.f64(double %t)
  %r = extractvalue {double, double} %u, 0
  ret double %r
}

define double @tgt_flag_sincos_split(double %x) {
  %t = fadd afn double %x, 1.0
  %r = call afn double @llvm.sin.f64(double %t)
  ret double %r
}

define double @src_flag_constrain(double %x, double %y) strictfp {
  %t = fadd arcp double %x, 1.0
  %s = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %r = fdiv double %t, %s
  ret double %r
}

define double @tgt_flag_constrain(double %x, double %y) strictfp {
  %t = fadd arcp double %x, 1.0
  %s = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %r = call arcp double @llvm.experimental.constrained.fdiv.f64(double %t, double %s, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

declare double @llvm.sin.f64(double)
declare double @llvm.cos.f64(double)
declare {double, double} @llvm.sincos.f64(double)
declare <2 x float> @llvm.sin.v2f32(<2 x float>)
declare <2 x float> @_ZGVnN2v_sinf(<2 x float>) nounwind willreturn
declare double @llvm.experimental.constrained.fdiv.f64(double, double, metadata, metadata)
declare double @sin(double) nounwind willreturn
declare double @llvm.experimental.constrained.fmul.f64(double, double, metadata, metadata)
