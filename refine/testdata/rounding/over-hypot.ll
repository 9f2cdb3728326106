; EXPECT: valid
; WHY: x / sqrt(x*x + y*y) is at most one (Kahan).

define i1 @src(double noundef %x, double noundef %y) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp oge double %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole double %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = call double @llvm.fabs(double %y)
  %v6 = fcmp oge double %v5, 0x3E10000000000000
  call void @llvm.assume(i1 %v6)
  %v8 = fcmp ole double %v5, 0x41D0000000000000
  call void @llvm.assume(i1 %v8)
  %v10 = fmul double %x, %x
  %v11 = fmul double %y, %y
  %v12 = fadd double %v10, %v11
  %v13 = call double @llvm.sqrt(double %v12)
  %v14 = fdiv double %x, %v13
  %v15 = call double @llvm.fabs(double %v14)
  %v16 = fcmp ole double %v15, 0x3FF0000000000000
  ret i1 %v16
}

define i1 @tgt(double noundef %x, double noundef %y) {
  ret i1 true
}
