; EXPECT: valid
; WHY: A load keeps all bits.

define i32 @src(ptr %p) {
  %f = load float, ptr %p
  %v = bitcast float %f to i32
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
