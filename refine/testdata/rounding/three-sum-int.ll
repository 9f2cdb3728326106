; EXPECT: valid
; WHY: Sums of small integer-valued floats associate.

define float @src(float noundef %x, float noundef %y, float noundef %C) {
  %v0 = call float @llvm.trunc(float %x)
  %v1 = fcmp oeq float %v0, %x
  call void @llvm.assume(i1 %v1)
  %v3 = call float @llvm.trunc(float %y)
  %v4 = fcmp oeq float %v3, %y
  call void @llvm.assume(i1 %v4)
  %v6 = call float @llvm.trunc(float %C)
  %v7 = fcmp oeq float %v6, %C
  call void @llvm.assume(i1 %v7)
  %v9 = call float @llvm.fabs(float %x)
  %v10 = fcmp olt float %v9, 0x4150000000000000
  call void @llvm.assume(i1 %v10)
  %v12 = call float @llvm.fabs(float %y)
  %v13 = fcmp olt float %v12, 0x4150000000000000
  call void @llvm.assume(i1 %v13)
  %v15 = call float @llvm.fabs(float %C)
  %v16 = fcmp olt float %v15, 0x4150000000000000
  call void @llvm.assume(i1 %v16)
  %v18 = fadd float %x, %y
  %v19 = fadd float %v18, %C
  ret float %v19
}

define float @tgt(float noundef %x, float noundef %y, float noundef %C) {
  %v0 = fadd float %y, %C
  %v1 = fadd float %x, %v0
  ret float %v1
}
