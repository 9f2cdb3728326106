; EXPECT: invalid
; KIND: memory | poison | value
; WHY: What is stored, or the payload, differs.

define double @src_frexp(ptr %p) {
  %r = call double @frexp(double 8.0, ptr %p)
  ret double %r
}

define double @tgt_frexp(ptr %p) {
  store i32 3, ptr %p
  ret double 0.5
}

define double @src_modf(ptr %p) {
  %r = call double @modf(double 2.5, ptr %p)
  ret double %r
}

define double @tgt_modf(ptr %p) {
  ret double 0.5
}

define double @src_remquo(ptr %p) {
  %r = call double @remquo(double -43.0, double 4.0, ptr %p)
  ret double %r
}

define double @tgt_remquo(ptr %p) {
  store i32 -10, ptr %p
  ret double 1.0
}

define double @src_remquo_sign(ptr %p) {
  %r = call double @remquo(double -43.0, double 4.0, ptr %p)
  ret double %r
}

define double @tgt_remquo_sign(ptr %p) {
  store i32 3, ptr %p
  ret double 1.0
}

define double @src_nan() {
  %r = call double @nan(ptr @payload)
  ret double %r
}

define double @tgt_nan() {
  ret double 0x7FF8000000000010
}

declare double @frexp(double, ptr)
declare double @modf(double, ptr)
declare double @remquo(double, double, ptr)
declare double @nan(ptr)
@payload = constant [4 x i8] c"010\00"
