; EXPECT: unknown
; REASON: keeps each fence
; WHY: Once the function is inlined, the fence bars the flags of its caller.

define double @src_returned(double %x, double %y) {
  %s = fadd double %x, %y
  %t = call double @llvm.arithmetic.fence.f64(double %s)
  ret double %t
}

define double @tgt_returned(double %x, double %y) {
  %s = fadd double %x, %y
  %t = call double @llvm.arithmetic.fence.f64(double %s)
  ret double %s
}

define double @src_stored(double %x, ptr %p) {
  %t = call double @llvm.arithmetic.fence.f64(double %x)
  store double %t, ptr %p
  ret double %t
}

define double @tgt_stored(double %x, ptr %p) {
  %t = call double @llvm.arithmetic.fence.f64(double %x)
  store double %x, ptr %p
  ret double %t
}

define double @src_moved(double %x, i1 %c) {
  %t = call double @llvm.arithmetic.fence.f64(double %x)
  %u = select i1 %c, double %t, double %x
  ret double %u
}

define double @tgt_moved(double %x, i1 %c) {
  %t = call double @llvm.arithmetic.fence.f64(double %x)
  %u = select i1 %c, double %x, double %t
  ret double %u
}

declare double @llvm.arithmetic.fence.f64(double)

define double @src_beside_a_licence(double %x, double %z, ptr %p) {
  %t = call double @llvm.arithmetic.fence.f64(double %z)
  store double %t, ptr %p
  %s = fmul reassoc double %x, 3.0
  %r = fmul reassoc double %s, 5.0
  ret double %r
}

define double @tgt_beside_a_licence(double %x, double %z, ptr %p) {
  store double %z, ptr %p
  %r = fmul reassoc double %x, 15.0
  ret double %r
}
