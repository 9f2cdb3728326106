; EXPECT: invalid
; KIND: value
; WHY: With p-1 bits the half unit no longer outweighs the error of the reciprocal.

define i32 @src(i32 noundef %n, i32 noundef %m) {
  %v0 = icmp ult i32 %n, 8388608
  call void @llvm.assume(i1 %v0)
  %v2 = icmp ult i32 %m, 8388608
  call void @llvm.assume(i1 %v2)
  %v4 = udiv i32 %n, %m
  ret i32 %v4
}

define i32 @tgt(i32 noundef %n, i32 noundef %m) {
  %v0 = uitofp i32 %n to float
  %v1 = fadd float %v0, 0x3FE0000000000000
  %v2 = uitofp i32 %m to float
  %v3 = fdiv float 0x3FF0000000000000, %v2
  %v4 = fmul float %v1, %v3
  %v5 = fptoui float %v4 to i32
  ret i32 %v5
}
