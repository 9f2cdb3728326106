; EXPECT: valid
; WHY: Zero divided by zero is a NaN of either sign, so fixing the sign test to one answer only removes a choice.

define i1 @src(float nofpclass(nan inf sub norm) %z) {
  %quot = fdiv float 0.0, %z
  %bits = bitcast float %quot to i32
  %out = icmp slt i32 %bits, 0
  ret i1 %out
}

define i1 @tgt(float nofpclass(nan inf sub norm) %z) {
  ret i1 false
}
