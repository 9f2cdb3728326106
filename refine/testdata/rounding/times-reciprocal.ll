; EXPECT: valid
; WHY: x times its reciprocal is 1 or the float below it (Edelman).

define i1 @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp oge double %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole double %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = fdiv double 0x3FF0000000000000, %x
  %v6 = fmul double %x, %v5
  %v7 = fcmp ole double %v6, 0x3FF0000000000000
  %v8 = fcmp oge double %v6, 0x3FEFFFFFFFFFFFFF
  %v9 = and i1 %v7, %v8
  ret i1 %v9
}

define i1 @tgt(double noundef %x) {
  ret i1 true
}
