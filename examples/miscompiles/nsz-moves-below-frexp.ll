; EXPECT: invalid
; KIND: value
; WHY: frexp flushes a subnormal to a zero, whose sign nsz may now flip.

define <2 x double> @src(<2 x double> %v, <2 x i1> %c) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %chosen = select nsz <2 x i1> %c, <2 x double> %v, <2 x double> splat (double 3.0)
  %parts = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %chosen)
  %r = extractvalue { <2 x double>, <2 x i32> } %parts, 0
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> %v, <2 x i1> %c) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %frexp = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %v)
  %mantissa = extractvalue { <2 x double>, <2 x i32> } %frexp, 0
  %select.frexp = select nsz <2 x i1> %c, <2 x double> %mantissa, <2 x double> splat (double 7.500000e-01)
  ret <2 x double> %select.frexp
}
