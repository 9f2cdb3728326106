; EXPECT: valid
; WHY: A quotient of positive floats is below one just where the dividend is below the divisor.

define i1 @src(double noundef %x, double noundef %y) {
  %v0 = fcmp ogt double %x, 0x0000000000000000
  call void @llvm.assume(i1 %v0)
  %v2 = fcmp ogt double %y, 0x0000000000000000
  call void @llvm.assume(i1 %v2)
  %v4 = call i1 @llvm.is.fpclass(double %y, i32 504)
  call void @llvm.assume(i1 %v4)
  %v6 = fdiv double %x, %y
  %v7 = fcmp olt double %v6, 0x3FF0000000000000
  ret i1 %v7
}

define i1 @tgt(double noundef %x, double noundef %y) {
  %v0 = fcmp olt double %x, %y
  ret i1 %v0
}
