; EXPECT: unknown
; REASON: that is new or has moved under strictfp
; WHY: Under strictfp no operation that may trap is brought in, and none passes a change of the mode.

define i32 @src_new(float noundef %a, float noundef %b) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  ret i32 %k
}

define i32 @tgt_new(float noundef %a, float noundef %b) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  %s = fdiv float 1.0, %b
  ret i32 %k
}

define i32 @src_other_operand(float noundef %a, float noundef %b) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  ret i32 %k
}

define i32 @tgt_other_operand(float noundef %a, float noundef %b) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  %s = call i32 @llvm.fptosi.sat.i32.f32(float %b)
  ret i32 %k
}

define float @src_past_a_mode(float noundef %a, <4 x float> noundef %A) strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  %r = call float @llvm.vector.reduce.fadd.v4f32(float %a, <4 x float> %A) strictfp
  ret float %r
}

define float @tgt_past_a_mode(float noundef %a, <4 x float> noundef %A) strictfp {
  %r = call float @llvm.vector.reduce.fadd.v4f32(float %a, <4 x float> %A) strictfp
  call void @llvm.set.rounding(i32 0) strictfp
  ret float %r
}

define float @src_hoisted(float noundef %a, <4 x float> noundef %A, i1 noundef %c) strictfp {
e:
  br i1 %c, label %t, label %u
t:
  %r = call float @llvm.rint.f32(float %a) strictfp
  ret float %r
u:
  ret float %a
}

define float @tgt_hoisted(float noundef %a, <4 x float> noundef %A, i1 noundef %c) strictfp {
e:
  %r = call float @llvm.rint.f32(float %a) strictfp
  br i1 %c, label %t, label %u
t:
  ret float %r
u:
  ret float %a
}

define i32 @src_in_a_callee(float noundef %a) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  ret i32 %k
}

define i32 @tgt_in_a_callee(float noundef %a) strictfp {
  %k = call i32 @llvm.fptosi.sat.i32.f32(float %a) strictfp
  %z = call float @reciprocal(float %a)
  ret i32 %k
}

define internal float @reciprocal(float %a) {
  %r = fdiv float 1.0, %a
  ret float %r
}

define void @src_signalling() strictfp {
  %r = call float @llvm.canonicalize.f32(float 0x7FF8000000000000) strictfp
  ret void
}

define void @tgt_signalling() strictfp {
  %r = call float @llvm.canonicalize.f32(float 0x7FF4000000000000) strictfp
  ret void
}

define void @src_through_memory(ptr noundef %p) strictfp {
  %r = call float @reciprocal_at(ptr %p) strictfp
  store float 0.0, ptr %p
  ret void
}

define void @tgt_through_memory(ptr noundef %p) strictfp {
  %r = call float @reciprocal_at(ptr %p) strictfp
  store float 0.0, ptr %p
  %z = call float @reciprocal_at(ptr %p) strictfp
  ret void
}

define internal float @reciprocal_at(ptr %p) {
  %a = load float, ptr %p
  %r = fdiv float 1.0, %a
  ret float %r
}

define void @src_below_plain_code(float noundef %a) {
  ret void
}

define void @tgt_below_plain_code(float noundef %a) {
  call void @ignores(float %a)
  ret void
}

define internal void @ignores(float %a) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret void
}
