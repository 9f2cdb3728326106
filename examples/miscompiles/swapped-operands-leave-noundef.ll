; EXPECT: invalid
; KIND: ub
; WHY: The operands change places, and the attribute does not.

define <2 x double> @src(<2 x double> %v) {
  %r = call <2 x double> @llvm.minnum.v2f64(<2 x double> <double 1.0, double poison>, <2 x double> noundef %v)
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> %v) {
  %r = call <2 x double> @llvm.minnum.v2f64(<2 x double> %v, <2 x double> noundef <double 1.000000e+00, double poison>)
  ret <2 x double> %r
}
