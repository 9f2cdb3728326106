; EXPECT: unknown
; REASON: the exceptions that @llvm.x86.sse.max.ps raises
; WHY: The call may raise an exception, whatever its attributes say.

define void @src_strict_unused(<4 x float> %x) strictfp {
  %r = call <4 x float> @llvm.x86.sse.max.ps(<4 x float> %x, <4 x float> %x) strictfp
  ret void
}

define void @tgt_strict_unused(<4 x float> %x) strictfp {
  ret void
}

declare <4 x float> @llvm.x86.sse.max.ps(<4 x float>, <4 x float>) nounwind willreturn memory(none)
