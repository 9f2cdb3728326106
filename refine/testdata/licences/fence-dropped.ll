; EXPECT: invalid
; KIND: flags
; WHY: Without the fence instcombine folds the target to %y, and it leaves the source alone (opt-22).
define double @src(double %x, double %y) {
  %s = fadd reassoc nsz double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %r = fsub reassoc nsz double %f, %x
  ret double %r
}
define double @tgt(double %x, double %y) {
  %s = fadd reassoc nsz double %x, %y
  %r = fsub reassoc nsz double %s, %x
  ret double %r
}
