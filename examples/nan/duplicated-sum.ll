; EXPECT: invalid
; KIND: value
; WHY: One addition chooses one NaN for both lanes. Two additions may choose two.

define <2 x double> @src(double %a, double %b) {
  %sum = fadd double %a, %b
  %low = insertelement <2 x double> poison, double %sum, i32 0
  %both = insertelement <2 x double> %low, double %sum, i32 1
  ret <2 x double> %both
}

define <2 x double> @tgt(double %a, double %b) {
  %sum = fadd double %a, %b
  %again = fadd double %a, %b
  %low = insertelement <2 x double> poison, double %sum, i32 0
  %both = insertelement <2 x double> %low, double %again, i32 1
  ret <2 x double> %both
}
