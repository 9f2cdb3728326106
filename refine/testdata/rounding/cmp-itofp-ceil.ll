; EXPECT: valid
; WHY: A small integer is below C just where it is below the ceiling of C.

define i1 @src(i64 noundef %n, double noundef %C) {
  %v0 = icmp slt i64 %n, 9007199254740992
  call void @llvm.assume(i1 %v0)
  %v2 = icmp sgt i64 %n, -9007199254740992
  call void @llvm.assume(i1 %v2)
  %v4 = call double @llvm.fabs(double %C)
  %v5 = fcmp olt double %v4, 0x4340000000000000
  call void @llvm.assume(i1 %v5)
  %v7 = sitofp i64 %n to double
  %v8 = fcmp olt double %v7, %C
  ret i1 %v8
}

define i1 @tgt(i64 noundef %n, double noundef %C) {
  %v0 = call double @llvm.ceil(double %C)
  %v1 = fptosi double %v0 to i64
  %v2 = icmp slt i64 %n, %v1
  ret i1 %v2
}
