; EXPECT: conditional
; WHY: The store may be to the control register.

define i1 @src_moved(float %a) "denormal-fp-math"="dynamic" strictfp {
  store volatile i32 1, ptr @g
  %r = call i1 @llvm.experimental.constrained.fcmp.f32(float %a, float 0.0, metadata !"oeq", metadata !"fpexcept.ignore") strictfp
  ret i1 %r
}

define i1 @tgt_moved(float %a) "denormal-fp-math"="dynamic" strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp.f32(float %a, float 0.0, metadata !"oeq", metadata !"fpexcept.ignore") strictfp
  store volatile i32 1, ptr @g
  ret i1 %r
}

@g = global i32 0
