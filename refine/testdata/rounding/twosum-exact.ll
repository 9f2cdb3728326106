; EXPECT: valid
; WHY: The rounded error of a sum, by TwoSum, makes up the exact sum.

define i1 @src(float noundef %x, float noundef %y) {
  %v0 = call float @llvm.fabs(float %x)
  %v1 = fcmp oge float %v0, 0x3E10000000000000
  call void @llvm.assume(i1 %v1)
  %v3 = fcmp ole float %v0, 0x41D0000000000000
  call void @llvm.assume(i1 %v3)
  %v5 = call float @llvm.fabs(float %y)
  %v6 = fcmp oge float %v5, 0x3E10000000000000
  call void @llvm.assume(i1 %v6)
  %v8 = fcmp ole float %v5, 0x41D0000000000000
  call void @llvm.assume(i1 %v8)
  %v10 = fadd float %x, %y
  %v11 = fpext float %v10 to double
  %v12 = fsub float %v10, %x
  %v13 = fsub float %v10, %v12
  %v14 = fsub float %x, %v13
  %v15 = fsub float %y, %v12
  %v16 = fadd float %v14, %v15
  %v17 = fpext float %v16 to double
  %v18 = fadd double %v11, %v17
  %v19 = fpext float %x to double
  %v20 = fpext float %y to double
  %v21 = fadd double %v19, %v20
  %v22 = fcmp oeq double %v18, %v21
  ret i1 %v22
}

define i1 @tgt(float noundef %x, float noundef %y) {
  ret i1 true
}
