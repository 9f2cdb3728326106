; EXPECT: valid
; WHY: The comparison is turned round.

define void @src(ptr %p, <2 x float> %x) {
  %c = fcmp ogt <2 x float> %x, zeroinitializer
  store <2 x i1> %c, ptr %p
  ret void
}

define void @tgt(ptr %p, <2 x float> %x) {
  %c = fcmp olt <2 x float> zeroinitializer, %x
  store <2 x i1> %c, ptr %p
  ret void
}
