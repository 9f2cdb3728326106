; EXPECT: valid
; WHY: The reduction may take its lanes in any order, so reversing them changes nothing.

define double @src(<3 x double> %v) {
  %reversed = shufflevector <3 x double> %v, <3 x double> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %r = call double @llvm.vector.reduce.fmin.v3f64(<3 x double> %reversed)
  ret double %r
}

define double @tgt(<3 x double> %v) {
  %r = call double @llvm.vector.reduce.fmin.v3f64(<3 x double> %v)
  ret double %r
}
