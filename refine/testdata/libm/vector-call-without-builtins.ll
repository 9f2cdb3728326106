; EXPECT: conditional
; WHY: The name of a vector library is reserved, whatever its caller says of builtins.

define <2 x double> @src_sin(<2 x double> %x, double %y) "no-builtins" {
  %r = call <2 x double> @_ZGVbN2v_sin(<2 x double> %x)
  %s = fadd double %y, 1.0
  ret <2 x double> %r
}

define <2 x double> @tgt_sin(<2 x double> %x, double %y) "no-builtins" {
  %r = call <2 x double> @_ZGVbN2v_sin(<2 x double> %x)
  %s = fadd double %y, 2.0
  ret <2 x double> %r
}

declare <2 x double> @_ZGVbN2v_sin(<2 x double>)
declare double @sin(double)
