; EXPECT: valid
; WHY: Each half of an integer converts exactly, so their sum rounds once.

define double @src(i64 noundef %n) {
  %v0 = uitofp i64 %n to double
  ret double %v0
}

define double @tgt(i64 noundef %n) {
  %v0 = lshr i64 %n, 32
  %v1 = uitofp i64 %v0 to double
  %v2 = fmul double %v1, 0x41F0000000000000
  %v3 = and i64 %n, 4294967295
  %v4 = uitofp i64 %v3 to double
  %v5 = fadd double %v2, %v4
  ret double %v5
}
