; EXPECT: valid
; WHY: These are the high bytes of 1.0.

@pair = constant { i8, float } { i8 1, float 1.0 }

define i16 @src() {
  %v = load i16, ptr getelementptr (i8, ptr @pair, i64 6)
  ret i16 %v
}

define i16 @tgt() {
  ret i16 16256
}
