; EXPECT: unknown
; REASON: an approximation of what a call reads after the invalid exception
; WHY: A callee that only reads may test the exception flags.
declare i32 @peek() memory(read) nounwind willreturn

define i32 @src(float %x) strictfp {
  %s = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = call i32 @peek() strictfp
  ret i32 %r
}

define i32 @tgt(float %x) strictfp {
  %r = call i32 @peek() strictfp
  %s = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret i32 %r
}
