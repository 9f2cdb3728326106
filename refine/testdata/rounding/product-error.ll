; EXPECT: valid
; WHY: The error of a product is a float.

define fp128 @src(double noundef %x, double noundef %y) {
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
  %v10 = fmul double %x, %y
  %v11 = fneg double %v10
  %v12 = call double @llvm.fma(double %x, double %y, double %v11)
  %v13 = fpext double %v12 to fp128
  ret fp128 %v13
}

define fp128 @tgt(double noundef %x, double noundef %y) {
  %v0 = fpext double %x to fp128
  %v1 = fpext double %y to fp128
  %v2 = fmul fp128 %v0, %v1
  %v3 = fmul double %x, %y
  %v4 = fpext double %v3 to fp128
  %v5 = fsub fp128 %v2, %v4
  ret fp128 %v5
}
