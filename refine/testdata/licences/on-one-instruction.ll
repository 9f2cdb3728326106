; EXPECT: invalid
; KIND: value
; FLAGS: --rewrite-flags=every
; WHY: This is the LangRef's own example with reassoc on one instruction only, which it says "would not be legal".
define double @src(double %a, double %b, double %c) {
  %t1 = fmul contract double %a, %b
  %val = fmul contract reassoc double %t1, %c
  ret double %val
}
define double @tgt(double %a, double %b, double %c) {
  %t1 = fmul contract reassoc double %b, %c
  %val = fmul contract reassoc double %a, %t1
  ret double %val
}
