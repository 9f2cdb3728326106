; EXPECT: unsupported
; REASON: an access to errno beside a call that may set it
; WHY: errno is no part of memory.

define i32 @src(double %x) {
  %p = call ptr @__errno_location()
  store i32 0, ptr %p
  %r = call double @sqrt(double %x)
  %e = load i32, ptr %p
  ret i32 %e
}

define i32 @tgt(double %x) {
  %p = call ptr @__errno_location()
  store i32 0, ptr %p
  %r = call double @sqrt(double %x)
  ret i32 0
}

declare ptr @__errno_location()
declare double @sqrt(double)
