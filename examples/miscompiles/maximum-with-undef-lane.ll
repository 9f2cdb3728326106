; EXPECT: invalid
; KIND: undef
; WHY: The maximum of a number and anything is not below that number.

define <2 x double> @src(<2 x double> %v) {
  %r = call <2 x double> @llvm.maximum.v2f64(<2 x double> %v, <2 x double> <double undef, double 0x7FF8000000000000>)
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> %v) {
  ret <2 x double> <double undef, double 0x7FF8000000000000>
}
