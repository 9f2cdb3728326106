; EXPECT: invalid
; KIND: value
; WHY: A sum without reassoc takes its lanes in order.

define double @src(<3 x double> %v) {
  %reversed = shufflevector <3 x double> %v, <3 x double> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %r = call double @llvm.vector.reduce.fadd.v3f64(double -0.0, <3 x double> %reversed)
  ret double %r
}

define double @tgt(<3 x double> %v) {
  %r = call double @llvm.vector.reduce.fadd.v3f64(double -0.0, <3 x double> %v)
  ret double %r
}
