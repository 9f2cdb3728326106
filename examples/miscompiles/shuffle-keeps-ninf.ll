; EXPECT: invalid
; KIND: poison
; WHY: The second lane did not pass through the product, so its infinity was not poison.

define <2 x double> @src(<2 x double> nofpclass(nan) %v) {
  %scaled = fmul ninf <2 x double> %v, <double 3.0, double 5.0>
  %r = shufflevector <2 x double> %scaled, <2 x double> %v, <2 x i32> <i32 0, i32 3>
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> nofpclass(nan) %v) {
  %r = fmul ninf <2 x double> %v, <double 3.0, double 1.0>
  ret <2 x double> %r
}
