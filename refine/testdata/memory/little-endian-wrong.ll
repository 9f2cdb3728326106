; EXPECT: invalid
; KIND: value
; WHY: The low word comes first.

define i32 @src(double %x) {
  %t = alloca double
  store double %x, ptr %t
  %h = getelementptr i8, ptr %t, i64 4
  %v = load i32, ptr %h
  ret i32 %v
}

define i32 @tgt(double %x) {
  %b = bitcast double %x to i64
  %v = trunc i64 %b to i32
  ret i32 %v
}
