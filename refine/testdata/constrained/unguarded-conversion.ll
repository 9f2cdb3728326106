; EXPECT: invalid
; KIND: memory
; WHY: A call that only gives floats may round too.

define void @src_predicated(<4 x i32> %A) strictfp {
  ret void
}

define void @tgt_predicated(<4 x i32> %A) strictfp {
  %r = call <4 x float> @llvm.vp.sitofp.v4f32.v4i32(<4 x i32> %A, <4 x i1> splat (i1 1), i32 4)
  ret void
}

declare <4 x float> @llvm.vp.sitofp.v4f32.v4i32(<4 x i32>, <4 x i1>, i32) memory(none) nounwind willreturn speculatable
