; EXPECT: unknown
; REASON: the library function @__svml_sin4
; WHY: The name is for four lanes, and the vector is scalable.

define <vscale x 4 x double> @src_fixed_name(<vscale x 4 x double> %x) {
  %r = call <vscale x 4 x double> @llvm.sin.nxv4f64(<vscale x 4 x double> %x)
  ret <vscale x 4 x double> %r
}

define <vscale x 4 x double> @tgt_fixed_name(<vscale x 4 x double> %x) {
  %r = call <vscale x 4 x double> @__svml_sin4(<vscale x 4 x double> %x)
  ret <vscale x 4 x double> %r
}

declare <vscale x 4 x double> @__svml_sin4(<vscale x 4 x double>)
declare <vscale x 4 x double> @llvm.sin.nxv4f64(<vscale x 4 x double>)
