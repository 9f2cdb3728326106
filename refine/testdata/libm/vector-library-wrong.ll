; EXPECT: invalid
; KIND: value | memory | call | poison
; WHY: The variant is of another function, sets no errno, or is not declared to be one.

define <2 x double> @src_other(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.cos(double %a)
  %d = call double @llvm.cos(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_other(<2 x double> noundef %v) {
  %r = call <2 x double> @_ZGVbN2v_sin(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_errno(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @sin(double %a)
  %d = call double @sin(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_errno(<2 x double> noundef %v) {
  %r = call <2 x double> @_ZGVbN2v_sin(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_undeclared(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @narrow(double %a)
  %d = call double @narrow(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_undeclared(<2 x double> noundef %v) {
  %r = call <2 x double> @wide(<2 x double> %v)
  ret <2 x double> %r
}

declare <2 x double> @_ZGVbN2v_sin(<2 x double>)
declare <2 x double> @__svml_exp22(<2 x double>)
declare <2 x double> @amd_vrd2_log10(<2 x double>)
declare <2 x double> @_simd_cos_d2(<2 x double>)
declare <2 x double> @__sind2_P8(<2 x double>)
declare <2 x double> @armpl_vtanq_f64(<2 x double>)
declare <2 x double> @wide(<2 x double>)
declare double @narrow(double) memory(none) nounwind willreturn
declare double @sin(double)
