; EXPECT: invalid
; KIND: poison
; WHY: The second lane was undef, and is now poison if the first is.

define <2 x float> @src(<2 x float> %u) {
  %splat = shufflevector <2 x float> %u, <2 x float> poison, <2 x i32> zeroinitializer
  %r = shufflevector <2 x float> %splat, <2 x float> undef, <2 x i32> <i32 1, i32 2>
  ret <2 x float> %r
}

define <2 x float> @tgt(<2 x float> %u) {
  %splat = shufflevector <2 x float> %u, <2 x float> poison, <2 x i32> zeroinitializer
  ret <2 x float> %splat
}
