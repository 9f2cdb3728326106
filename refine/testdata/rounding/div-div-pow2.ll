; EXPECT: valid
; WHY: A quotient by a power of two that stays above the least normal is exact, so the two divisors merge.

define double @src(double noundef %x, double noundef %C, double noundef %D) {
  %v0 = call i1 @llvm.is.fpclass(double %C, i32 264)
  %v1 = bitcast double %C to i64
  %v2 = and i64 %v1, 4503599627370495
  %v3 = icmp eq i64 %v2, 0
  %v4 = and i1 %v0, %v3
  call void @llvm.assume(i1 %v4)
  %v6 = fdiv double %x, %C
  %v7 = call i1 @llvm.is.fpclass(double %v6, i32 504)
  call void @llvm.assume(i1 %v7)
  %v9 = call double @llvm.fabs(double %v6)
  %v10 = fcmp ogt double %v9, 0x0010000000000000
  call void @llvm.assume(i1 %v10)
  %v12 = fmul double %C, %D
  %v13 = call i1 @llvm.is.fpclass(double %v12, i32 504)
  call void @llvm.assume(i1 %v13)
  %v15 = call double @llvm.fabs(double %v12)
  %v16 = fcmp ogt double %v15, 0x0010000000000000
  call void @llvm.assume(i1 %v16)
  %v18 = fdiv double %v6, %D
  ret double %v18
}

define double @tgt(double noundef %x, double noundef %C, double noundef %D) {
  %v0 = fmul double %C, %D
  %v1 = fdiv double %x, %v0
  ret double %v1
}
