; EXPECT: invalid
; KIND: poison
; WHY: An undef index picks some lane, and is no poison.

target triple = "x86_64-unknown-linux-gnu"

define <4 x float> @src(<4 x float> %a) {
  %r = call <4 x float> @llvm.x86.avx.vpermilvar.ps(<4 x float> %a, <4 x i32> <i32 1, i32 undef, i32 3, i32 3>)
  ret <4 x float> %r
}

define <4 x float> @tgt(<4 x float> %a) {
  %r = shufflevector <4 x float> %a, <4 x float> poison, <4 x i32> <i32 1, i32 poison, i32 3, i32 3>
  ret <4 x float> %r
}
