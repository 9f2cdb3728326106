; EXPECT: invalid
; KIND: memory
; WHY: Zero is not positive.

define void @src(ptr %p, <2 x float> %x) {
  %c = fcmp ogt <2 x float> %x, zeroinitializer
  store <2 x i1> %c, ptr %p
  ret void
}

define void @tgt(ptr %p, <2 x float> %x) {
  %c = fcmp oge <2 x float> %x, zeroinitializer
  store <2 x i1> %c, ptr %p
  ret void
}
