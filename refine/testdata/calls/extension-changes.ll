; EXPECT: invalid
; KIND: call
; WHY: The callee finds other bits in its register.
declare void @ext(i8)

define void @src(i8 %x) {
  call void @ext(i8 signext %x)
  ret void
}

define void @tgt(i8 %x) {
  call void @ext(i8 zeroext %x)
  ret void
}
