; EXPECT: valid
; WHY: Half a unit added to a masked dividend outweighs the error of the reciprocal.

define i32 @src(i32 noundef %n, i32 noundef %m) {
  %v0 = and i32 %n, 2097151
  %v1 = lshr i32 %m, 11
  %v2 = udiv i32 %v0, %v1
  ret i32 %v2
}

define i32 @tgt(i32 noundef %n, i32 noundef %m) {
  %v0 = and i32 %n, 2097151
  %v1 = uitofp i32 %v0 to float
  %v2 = fadd float %v1, 0x3FE0000000000000
  %v3 = lshr i32 %m, 11
  %v4 = uitofp i32 %v3 to float
  %v5 = fdiv float 0x3FF0000000000000, %v4
  %v6 = fmul float %v2, %v5
  %v7 = fptoui float %v6 to i32
  ret i32 %v7
}
