; EXPECT: conditional
; WHY: The pointer might be the address of errno.

define i32 @src(double %x, ptr %p) {
  store i32 0, ptr %p
  %r = call double @sqrt(double %x)
  %e = load i32, ptr %p
  ret i32 %e
}

define i32 @tgt(double %x, ptr %p) {
  store i32 0, ptr %p
  %r = call double @sqrt(double %x)
  ret i32 0
}

declare double @sqrt(double)
