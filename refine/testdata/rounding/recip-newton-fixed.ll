; EXPECT: valid
; WHY: A correctly rounded reciprocal is a fixed point of the fused Newton step.

define double @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp oge double %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole double %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = fneg double %x
  %v6 = fdiv double 0x3FF0000000000000, %x
  %v7 = call double @llvm.fma(double %v5, double %v6, double 0x3FF0000000000000)
  %v8 = call double @llvm.fma(double %v7, double %v6, double %v6)
  ret double %v8
}

define double @tgt(double noundef %x) {
  %v0 = fdiv double 0x3FF0000000000000, %x
  ret double %v0
}
