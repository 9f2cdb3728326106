; EXPECT: valid
; WHY: Each lane is computed alone, so one vscale stands for all.

define <vscale x 2 x double> @src(<vscale x 2 x double> %v) {
  %r = fdiv <vscale x 2 x double> %v, splat (double 4.0)
  ret <vscale x 2 x double> %r
}

define <vscale x 2 x double> @tgt(<vscale x 2 x double> %v) {
  %r = fmul <vscale x 2 x double> %v, splat (double 0.25)
  ret <vscale x 2 x double> %r
}
