; EXPECT: invalid
; KIND: poison
; WHY: The first insertion gives poison, in which the second defines a lane. In the other order all is poison.

define <vscale x 2 x double> @src(<vscale x 2 x double> %all, double %v) {
  %first = insertelement <vscale x 2 x double> %all, double %v, i64 1000000
  %r = insertelement <vscale x 2 x double> %first, double %v, i64 0
  ret <vscale x 2 x double> %r
}

define <vscale x 2 x double> @tgt(<vscale x 2 x double> %all, double %v) {
  %1 = insertelement <vscale x 2 x double> %all, double %v, i64 0
  %r = insertelement <vscale x 2 x double> %1, double %v, i64 1000000
  ret <vscale x 2 x double> %r
}
