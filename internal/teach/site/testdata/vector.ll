define <2 x double> @src(<2 x double> %x) {
  %r = fadd <2 x double> %x, <double -0.0, double 0.0>
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> %x) {
  ret <2 x double> %x
}
