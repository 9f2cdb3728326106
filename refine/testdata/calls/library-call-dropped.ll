; EXPECT: unknown
; REASON: the library function @
; WHY: LLVM knows that these calls have no effect, and drops them.

define void @src_strict(float %x) strictfp {
  %r = call float @fabsf(float %x) strictfp
  ret void
}

define void @tgt_strict(float %x) strictfp {
  ret void
}

define void @src_wide(double %x, double %y) {
  %r = call double @fmaxf(double %x, double %y)
  ret void
}

define void @tgt_wide(double %x, double %y) {
  ret void
}

define void @src_valloc(i64 %n) {
  %r = call ptr @valloc(i64 %n)
  ret void
}

define void @tgt_valloc(i64 %n) {
  ret void
}

define void @src_aix(i64 %n) {
  %r = call ptr @vec_malloc(i64 %n)
  ret void
}

define void @tgt_aix(i64 %n) {
  ret void
}

define void @src_msvc(i64 %n) {
  %r = call ptr @"??2@YAPEAX_K@Z"(i64 %n)
  ret void
}

define void @tgt_msvc(i64 %n) {
  ret void
}

define void @src_atexit() {
  %r = call i32 @atexit(ptr @empty)
  ret void
}

define void @tgt_atexit() {
  ret void
}

define internal void @empty() {
  ret void
}

declare float @fabsf(float)
declare double @fmaxf(double, double)
declare ptr @valloc(i64)
declare ptr @vec_malloc(i64)
declare ptr @"??2@YAPEAX_K@Z"(i64)
declare i32 @atexit(ptr)
