; EXPECT: valid
; WHY: Rump's three operations give the unit in the first place.

define double @src(double noundef %x) {
  %v0 = call double @llvm.fabs(double %x)
  %v1 = fcmp oge double %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole double %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = fmul double %x, 0x4330000000000001
  %v6 = fmul double %v5, 0x3FEFFFFFFFFFFFFF
  %v7 = fsub double %v5, %v6
  %v8 = call double @llvm.fabs(double %v7)
  ret double %v8
}

define double @tgt(double noundef %x) {
  %v0 = bitcast double %x to i64
  %v1 = and i64 %v0, 9218868437227405312
  %v2 = bitcast i64 %v1 to double
  ret double %v2
}
