; EXPECT: valid
; WHY: At worst a later pass drops the assumption. The Attributor adds such attributes.

define float @src(float %x) {
  %c = fcmp ogt float %x, 1.0
  call void @llvm.assume(i1 %c)
  ret float %x
}

define float @tgt(float %x) {
  %c = fcmp ogt float %x, 1.0
  call void @llvm.assume(i1 noundef %c) willreturn memory(write)
  ret float %x
}
