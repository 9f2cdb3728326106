; EXPECT: invalid
; KIND: memory
; WHY: The caller sees errno, the exception flags and the selector after unwinding too.

define void @src_throw_errno(float %x) {
  %s = call float @logf(float %x)
  call void @inacc()
  ret void
}

define void @tgt_throw_errno(float %x) {
  call void @inacc()
  %s = call float @logf(float %x)
  ret void
}

define void @src_throw_errno_pure(float %x) {
  %s = call float @sqrtf(float %x)
  %r = call i32 @thrower(i32 1)
  ret void
}

define void @tgt_throw_errno_pure(float %x) {
  %r = call i32 @thrower(i32 1)
  %s = call float @sqrtf(float %x)
  ret void
}

define void @src_invoke_errno(float %x) personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr,i32} cleanup
  %s = call float @sqrtf(float %x)
  resume {ptr,i32} %l
}

define void @tgt_invoke_errno(float %x) personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %l
}

declare void @u()
declare i32 @thrower(i32) memory(none) willreturn
declare void @inacc() memory(inaccessiblemem: write)
declare float @sqrtf(float)
declare float @logf(float)
declare i32 @pers(...)
