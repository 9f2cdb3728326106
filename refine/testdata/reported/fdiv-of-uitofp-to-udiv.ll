; EXPECT: valid
; WHY: A 32-bit value is exact in a double, and a quotient that is not whole stays at least 1/7 from the next integer, far more than the rounding error.

define i32 @src(i32 %n) {
  %real = uitofp i32 %n to double
  %quot = fdiv double %real, 7.0
  %out = fptoui double %quot to i32
  ret i32 %out
}

define i32 @tgt(i32 %n) {
  %out = udiv i32 %n, 7
  ret i32 %out
}
