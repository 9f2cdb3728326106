; EXPECT: valid
; WHY: ceil by a conversion to an integer and a correction.

define double @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp olt double %v0, 0x4330000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = call double @llvm.ceil(double %x)
  ret double %v3
}

define double @tgt(double noundef %x) {
  %v0 = fptosi double %x to i64
  %v1 = sitofp i64 %v0 to double
  %v2 = fcmp olt double %v1, %x
  %v3 = select i1 %v2, double 0x3FF0000000000000, double 0x0000000000000000
  %v4 = fadd double %v1, %v3
  %v5 = call double @llvm.copysign(double %v4, double %x)
  ret double %v5
}
