; EXPECT: valid
; WHY: It only reads.

@a = global float 1.0

define float @src() {
  %v = load float, ptr @a
  ret float %v
}

define float @tgt() nounwind willreturn nofree nosync norecurse memory(read) {
  %v = load float, ptr @a
  ret float %v
}
