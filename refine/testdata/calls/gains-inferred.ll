; EXPECT: valid
; WHY: The callee makes the same promises.

declare void @use(float) nounwind willreturn nofree nosync norecurse memory(inaccessiblemem: write)

define float @src(float %x, float %y) {
  call void @use(float %x)
  ret float %x
}

define float @tgt(float %x, float %y) nounwind willreturn nofree nosync norecurse memory(inaccessiblemem: write) {
  call void @use(float %x)
  ret float %x
}
