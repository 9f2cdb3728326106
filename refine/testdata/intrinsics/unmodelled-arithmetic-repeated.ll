; EXPECT: unsupported
; REASON: intrinsic
; WHY: Two calls need not give the same NaN, or group a sum alike.

define i128 @src_wide(<1 x fp128> noundef %A) {
  %i = call <1 x fp128> @llvm.vp.sqrt.v1f128(<1 x fp128> %A, <1 x i1> splat (i1 1), i32 1)
  %m = bitcast <1 x fp128> %i to i128
  %r = xor i128 %m, %m
  ret i128 %r
}

define i128 @tgt_wide(<1 x fp128> noundef %A) {
  %i = call <1 x fp128> @llvm.vp.sqrt.v1f128(<1 x fp128> %A, <1 x i1> splat (i1 1), i32 1)
  %m = bitcast <1 x fp128> %i to i128
  %j = call <1 x fp128> @llvm.vp.sqrt.v1f128(<1 x fp128> %A, <1 x i1> splat (i1 1), i32 1)
  %n = bitcast <1 x fp128> %j to i128
  %r = xor i128 %m, %n
  ret i128 %r
}

define i32 @src_partial(<2 x float> noundef %v, <4 x float> noundef %A) {
  %i = call <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float> %v, <4 x float> %A)
  %m = bitcast <2 x float> %i to i64
  %r = xor i64 %m, %m
  %s = trunc i64 %r to i32
  ret i32 %s
}

define i32 @tgt_partial(<2 x float> noundef %v, <4 x float> noundef %A) {
  %i = call <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float> %v, <4 x float> %A)
  %m = bitcast <2 x float> %i to i64
  %j = call <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float> %v, <4 x float> %A)
  %n = bitcast <2 x float> %j to i64
  %r = xor i64 %m, %n
  %s = trunc i64 %r to i32
  ret i32 %s
}

declare <1 x fp128> @llvm.vp.sqrt.v1f128(<1 x fp128>, <1 x i1>, i32) memory(none) nounwind willreturn speculatable
declare <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float>, <4 x float>) memory(none) nounwind willreturn speculatable
