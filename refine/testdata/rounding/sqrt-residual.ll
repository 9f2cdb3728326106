; EXPECT: valid
; WHY: The residual of a rounded root is a float.

define fp128 @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp oge double %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole double %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = fcmp ogt double %x, 0x0000000000000000
  call void @llvm.assume(i1 %v5)
  %v7 = call double @llvm.sqrt(double %x)
  %v8 = fneg double %v7
  %v9 = call double @llvm.fma(double %v8, double %v7, double %x)
  %v10 = fpext double %v9 to fp128
  ret fp128 %v10
}

define fp128 @tgt(double noundef %x) {
  %v0 = fpext double %x to fp128
  %v1 = call double @llvm.sqrt(double %x)
  %v2 = fpext double %v1 to fp128
  %v3 = fmul fp128 %v2, %v2
  %v4 = fsub fp128 %v0, %v3
  ret fp128 %v4
}
