; EXPECT: unknown
; REASON: could not be compared
; WHY: The strict value has another form, and the flagged one takes its place where it is NaN or zero.

define i32 @src_nan(double %x, double %y, ptr %p, ptr %q) {
  %ny = fneg double %y
  %f = fmul reassoc double %x, 2.0
  %s = fadd double %x, %x
  store double %f, ptr %p
  store double %s, ptr %q
  %t = fcmp uno double %s, 0.0
  %u = select i1 %t, double %s, double 1.0
  %r = call i32 @llvm.fptosi.sat.i32.f64(double %u)
  ret i32 %r
}

define i32 @tgt_nan(double %x, double %y, ptr %p, ptr %q) {
  %ny = fneg double %y
  %f = fmul reassoc double %x, 2.0
  %s = fadd double %x, %x
  store double %f, ptr %p
  store double %s, ptr %q
  %t = fcmp uno double %s, 0.0
  %u = select i1 %t, double %f, double 1.0
  %r = call i32 @llvm.fptosi.sat.i32.f64(double %u)
  ret i32 %r
}

define i32 @src_zero(double %x, double %y, ptr %p, ptr %q) {
  %ny = fneg double %y
  %f = fmul reassoc nsz double %x, 0.5
  %s = fdiv double %x, 2.0
  store double %f, ptr %p
  store double %s, ptr %q
  %t = fcmp oeq double %s, 0.0
  %u = select i1 %t, double %s, double 1.0
  %r = fptosi double %u to i32
  ret i32 %r
}

define i32 @tgt_zero(double %x, double %y, ptr %p, ptr %q) {
  %ny = fneg double %y
  %f = fmul reassoc nsz double %x, 0.5
  %s = fdiv double %x, 2.0
  store double %f, ptr %p
  store double %s, ptr %q
  %t = fcmp oeq double %s, 0.0
  %u = select i1 %t, double %f, double 1.0
  %r = fptosi double %u to i32
  ret i32 %r
}

declare i32 @llvm.fptosi.sat.i32.f64(double)
