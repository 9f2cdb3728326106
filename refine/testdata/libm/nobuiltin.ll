; EXPECT: invalid
; KIND: value
; WHY: A nobuiltin callee may do anything.

define double @src(double %x) {
  %r = call double @floor(double %x) nobuiltin
  ret double %r
}

define double @tgt(double %x) {
  %r = call double @llvm.floor.f64(double %x)
  ret double %r
}

declare double @floor(double)
