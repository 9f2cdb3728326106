; EXPECT: invalid
; KIND: poison
; WHY: A mask of all ones is a NaN, and the lane that is left is an operand too.

define <4 x float> @src_gained(<4 x float> nofpclass(nan) %A, <4 x float> nofpclass(nan) %B, <4 x i1> %M) {
  %i = sext <4 x i1> %M to <4 x i32>
  %j = bitcast <4 x i32> %i to <4 x float>
  %r = call <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %A, <4 x float> %B, <4 x float> %j)
  ret <4 x float> %r
}

define <4 x float> @tgt_gained(<4 x float> nofpclass(nan) %A, <4 x float> nofpclass(nan) %B, <4 x i1> %M) {
  %i = sext <4 x i1> %M to <4 x i32>
  %j = bitcast <4 x i32> %i to <4 x float>
  %r = call nnan <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %A, <4 x float> %B, <4 x float> %j)
  ret <4 x float> %r
}

define <4 x float> @src_from_select(<4 x float> %A, <4 x float> %B, <4 x i1> %M) {
  %r = select nnan <4 x i1> %M, <4 x float> %A, <4 x float> %B
  ret <4 x float> %r
}

define <4 x float> @tgt_from_select(<4 x float> %A, <4 x float> %B, <4 x i1> %M) {
  %i = sext <4 x i1> %M to <4 x i32>
  %j = bitcast <4 x i32> %i to <4 x float>
  %r = call nnan <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %B, <4 x float> %A, <4 x float> %j)
  ret <4 x float> %r
}

define <4 x float> @src_other_lane(<4 x float> nofpclass(nan) %A, <4 x float> %B) {
  %r = call <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %A, <4 x float> %B, <4 x float> zeroinitializer)
  ret <4 x float> %r
}

define <4 x float> @tgt_other_lane(<4 x float> nofpclass(nan) %A, <4 x float> %B) {
  %r = call nnan <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %A, <4 x float> %B, <4 x float> zeroinitializer)
  ret <4 x float> %r
}
