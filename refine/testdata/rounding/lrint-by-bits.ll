; EXPECT: valid
; WHY: Adding 1.5 * 2^(p-1) leaves the nearest integer in the low bits.

define i64 @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp olt double %v0, 0x4320000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = call double @llvm.roundeven(double %x)
  %v4 = fptosi double %v3 to i64
  ret i64 %v4
}

define i64 @tgt(double noundef %x) {
  %v0 = fadd double %x, 0x4338000000000000
  %v1 = bitcast double %v0 to i64
  %v2 = bitcast double 0x4338000000000000 to i64
  %v3 = sub i64 %v1, %v2
  ret i64 %v3
}
