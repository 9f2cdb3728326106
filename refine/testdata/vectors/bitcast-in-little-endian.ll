; EXPECT: invalid
; KIND: value
; WHY: The first lane is the low half on a little-endian target.

target datalayout = "e"

define float @src(i64 %bits) {
  %v = bitcast i64 %bits to <2 x float>
  %r = extractelement <2 x float> %v, i32 0
  ret float %r
}

define float @tgt(i64 %bits) {
  %high = lshr i64 %bits, 32
  %word = trunc i64 %high to i32
  %r = bitcast i32 %word to float
  ret float %r
}
