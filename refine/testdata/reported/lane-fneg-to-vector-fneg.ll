; EXPECT: valid
; WHY: Only lane 1 of the widened negation is selected, so its poison padding and the other source lane never reach the result.

define <4 x double> @src(<4 x double> %into, <2 x double> %from) {
  %lane = extractelement <2 x double> %from, i32 1
  %minus = fneg nnan double %lane
  %out = insertelement <4 x double> %into, double %minus, i32 1
  ret <4 x double> %out
}

define <4 x double> @tgt(<4 x double> %into, <2 x double> %from) {
  %minus = fneg nnan <2 x double> %from
  %padded = shufflevector <2 x double> %minus, <2 x double> poison, <4 x i32> <i32 poison, i32 1, i32 poison, i32 poison>
  %out = shufflevector <4 x double> %into, <4 x double> %padded, <4 x i32> <i32 0, i32 5, i32 2, i32 3>
  ret <4 x double> %out
}
