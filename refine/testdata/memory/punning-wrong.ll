; EXPECT: invalid
; KIND: ub
; WHY: The wider load may leave the object.

define i32 @src(ptr %p) {
  %f = load float, ptr %p
  %v = bitcast float %f to i32
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %w = load i64, ptr %p, align 4
  %v = trunc i64 %w to i32
  ret i32 %v
}
