; EXPECT: unknown
; REASON: an approximation of what a call reads after errno is set
; WHY: A callee that only reads may read errno.
declare float @sqrtf(float)
declare i32 @peek() memory(read) nounwind willreturn

define i32 @src(float %x) {
  %s = call float @sqrtf(float %x)
  %r = call i32 @peek()
  ret i32 %r
}

define i32 @tgt(float %x) {
  %r = call i32 @peek()
  %s = call float @sqrtf(float %x)
  ret i32 %r
}
