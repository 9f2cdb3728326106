; EXPECT: unknown
; REASON: @llvm.x86.sse41.round.ps
; WHY: Under strictfp the instruction reads the rounding mode, which is not modelled.

define <4 x float> @src_round(<4 x float> %a) strictfp {
  %r = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 4) strictfp
  ret <4 x float> %r
}

define <4 x float> @tgt_round(<4 x float> %a) strictfp {
  %r = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 0) strictfp
  ret <4 x float> %r
}

declare <4 x float> @llvm.x86.sse41.round.ps(<4 x float>, i32 immarg) nounwind willreturn memory(none)

define <4 x float> @src_new_mode(<4 x float> %a) strictfp {
  %before = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 4) strictfp
  call void @llvm.set.rounding(i32 0) strictfp
  %after = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 4) strictfp
  ret <4 x float> %after
}

define <4 x float> @tgt_new_mode(<4 x float> %a) strictfp {
  %before = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 4) strictfp
  call void @llvm.set.rounding(i32 0) strictfp
  %after = call <4 x float> @llvm.x86.sse41.round.ps(<4 x float> %a, i32 4) strictfp
  ret <4 x float> %before
}
