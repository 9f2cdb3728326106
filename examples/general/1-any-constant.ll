; EXPECT: invalid
; KIND: value
; WHY: C - x < C is x > 0 only while C is small enough for the difference to show.
define i1 @src(i8 %x, float %C) {
  %f = sitofp i8 %x to float
  %d = fsub float %C, %f
  %r = fcmp olt float %d, %C
  ret i1 %r
}
define i1 @tgt(i8 %x, float %C) {
  %r = icmp sgt i8 %x, 0
  ret i1 %r
}
