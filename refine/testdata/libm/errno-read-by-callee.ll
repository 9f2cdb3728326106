; EXPECT: unsupported
; REASON: an access to errno beside a call that may set it
; WHY: The target reads errno before sqrt sets it.

@errno = external global i32

define i32 @last_error() {
  %e = load i32, ptr @errno
  ret i32 %e
}

define i32 @src(double %x) {
  %r = call double @sqrt(double %x)
  %e = call i32 @last_error()
  ret i32 %e
}

define i32 @tgt(double %x) {
  %e = call i32 @last_error()
  %r = call double @sqrt(double %x)
  ret i32 %e
}

declare double @sqrt(double) nounwind willreturn
