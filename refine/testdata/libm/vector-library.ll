; EXPECT: conditional
; WHY: A vector library's function stands for the scalar one in each lane.

define <2 x double> @src_glibc(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.sin(double %a)
  %d = call double @llvm.sin(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_glibc(<2 x double> noundef %v) {
  %r = call <2 x double> @_ZGVbN2v_sin(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_svml(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.exp2(double %a)
  %d = call double @llvm.exp2(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_svml(<2 x double> noundef %v) {
  %r = call <2 x double> @__svml_exp22(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_amd(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.log10(double %a)
  %d = call double @llvm.log10(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_amd(<2 x double> noundef %v) {
  %r = call <2 x double> @amd_vrd2_log10(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_darwin(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.cos(double %a)
  %d = call double @llvm.cos(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_darwin(<2 x double> noundef %v) {
  %r = call <2 x double> @_simd_cos_d2(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_massv(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.sin(double %a)
  %d = call double @llvm.sin(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_massv(<2 x double> noundef %v) {
  %r = call <2 x double> @__sind2_P8(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_arm(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @llvm.tan(double %a)
  %d = call double @llvm.tan(double %b)
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_arm(<2 x double> noundef %v) {
  %r = call <2 x double> @armpl_vtanq_f64(<2 x double> %v)
  ret <2 x double> %r
}

define <2 x double> @src_declared(<2 x double> noundef %v) {
  %a = extractelement <2 x double> %v, i32 0
  %b = extractelement <2 x double> %v, i32 1
  %c = call double @narrow(double %a) "vector-function-abi-variant"="_ZGV_LLVM_N2v_narrow(wide)"
  %d = call double @narrow(double %b) "vector-function-abi-variant"="_ZGV_LLVM_N2v_narrow(wide)"
  %e = insertelement <2 x double> poison, double %c, i32 0
  %r = insertelement <2 x double> %e, double %d, i32 1
  ret <2 x double> %r
}

define <2 x double> @tgt_declared(<2 x double> noundef %v) {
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
