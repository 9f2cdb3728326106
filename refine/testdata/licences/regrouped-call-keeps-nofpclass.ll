; EXPECT: conditional
; WHY: The source may multiply in the target's order, and its nofpclass then gives the same poison.

define double @src(double %start, <4 x double> %v) {
  %mixed = shufflevector <4 x double> %v, <4 x double> poison, <4 x i32> <i32 3, i32 0, i32 2, i32 1>
  %r = call reassoc nofpclass(inf) double @llvm.vector.reduce.fmul.v4f64(double %start, <4 x double> %mixed)
  ret double %r
}

define double @tgt(double %start, <4 x double> %v) {
  %r = call reassoc nofpclass(inf) double @llvm.vector.reduce.fmul.v4f64(double %start, <4 x double> %v)
  ret double %r
}
