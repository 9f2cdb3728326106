; EXPECT: invalid
; KIND: ub | value
; WHY: The name is for another kind of vector or other parameters, or the call has another convention.

define <2 x double> @src_scalable_name(<2 x double> %x) {
  %r = call <2 x double> @llvm.sin.v2f64(<2 x double> %x)
  ret <2 x double> %r
}

define <2 x double> @tgt_scalable_name(<2 x double> %x) {
  %r = call <2 x double> @_ZGVsMxv_sin(<2 x double> %x, <2 x i1> splat (i1 true))
  ret <2 x double> %r
}

define <vscale x 4 x double> @src_too_long(<vscale x 4 x double> %x) {
  %r = call <vscale x 4 x double> @llvm.sin.nxv4f64(<vscale x 4 x double> %x)
  ret <vscale x 4 x double> %r
}

define <vscale x 4 x double> @tgt_too_long(<vscale x 4 x double> %x) {
  %r = call <vscale x 4 x double> @armpl_svsin_f64_x(<vscale x 4 x double> %x, <vscale x 4 x i1> splat (i1 true))
  ret <vscale x 4 x double> %r
}

define <2 x double> @src_long_double(<2 x double> %x) {
  %r = call <2 x double> @llvm.sin.v2f64(<2 x double> %x)
  ret <2 x double> %r
}

define <2 x double> @tgt_long_double(<2 x double> %x) {
  %r = call <2 x double> @_ZGVbN2v_sinl(<2 x double> %x)
  ret <2 x double> %r
}

define <2 x double> @src_convention(<2 x double> %x) {
  %r = call <2 x double> @llvm.sin.v2f64(<2 x double> %x)
  ret <2 x double> %r
}

define <2 x double> @tgt_convention(<2 x double> %x) {
  %r = call fastcc <2 x double> @_ZGVnN2v_sin(<2 x double> %x)
  ret <2 x double> %r
}

define <2 x double> @src_parameters(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %r = call <2 x double> @llvm.pow.v2f64(<2 x double> %x, <2 x double> %y)
  ret <2 x double> %r
}

define <2 x double> @tgt_parameters(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %r = call <2 x double> @_ZGVbN2v_pow(<2 x double> %x, <2 x double> %y)
  ret <2 x double> %r
}

declare <vscale x 4 x double> @llvm.sin.nxv4f64(<vscale x 4 x double>)
declare <2 x double> @_ZGVsMxv_sin(<2 x double>, <2 x i1>)
declare <2 x double> @llvm.sin.v2f64(<2 x double>)
declare <vscale x 4 x double> @armpl_svsin_f64_x(<vscale x 4 x double>, <vscale x 4 x i1>)
declare <2 x double> @_ZGVbN2v_sinl(<2 x double>)
declare <2 x double> @_ZGVnN2v_sin(<2 x double>)
declare <2 x double> @_ZGVbN2v_pow(<2 x double>, <2 x double>)
declare <2 x double> @llvm.pow.v2f64(<2 x double>, <2 x double>)
