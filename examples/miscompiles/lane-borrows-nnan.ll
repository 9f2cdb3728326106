; EXPECT: invalid
; KIND: poison
; WHY: InstCombine takes a lane from a product that has the same operands there, but also nnan.

define double @src(<2 x double> %v, <2 x double> %w, ptr %out) {
  %first = shufflevector <2 x double> %v, <2 x double> poison, <2 x i32> zeroinitializer
  %flagged = fmul nnan <2 x double> %first, %w
  %plain = fmul <2 x double> %v, %w
  %r = extractelement <2 x double> %plain, i64 0
  store <2 x double> %flagged, ptr %out
  ret double %r
}

define double @tgt(<2 x double> %v, <2 x double> %w, ptr %out) {
  %first = shufflevector <2 x double> %v, <2 x double> poison, <2 x i32> zeroinitializer
  %flagged = fmul nnan <2 x double> %first, %w
  %r = extractelement <2 x double> %flagged, i64 0
  store <2 x double> %flagged, ptr %out
  ret double %r
}
