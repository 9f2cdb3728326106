; EXPECT: valid
; WHY: The same arithmetic reads undef on both sides, in other lanes and another order.
define i1 @src(float %a, float %b, float %c) {
  %u = fdiv float undef, %a
  %v = fmul float %u, %b
  %w = fadd float %v, 3.0
  %x = fmul float %c, %a
  %y = fadd float %x, 5.0
  %z = fdiv float %w, %y
  %r = fcmp ogt float %z, 1.0
  ret i1 %r
}
define i1 @tgt(float %a, float %b, float %c) {
  %u = fdiv float undef, %a
  %l0 = insertelement <2 x float> poison, float %c, i32 0
  %l = insertelement <2 x float> %l0, float %u, i32 1
  %r0 = insertelement <2 x float> poison, float %a, i32 0
  %r1 = insertelement <2 x float> %r0, float %b, i32 1
  %m = fmul <2 x float> %l, %r1
  %s = fadd <2 x float> %m, <float 5.0, float 3.0>
  %y = extractelement <2 x float> %s, i32 0
  %w = extractelement <2 x float> %s, i32 1
  %z = fdiv float %w, %y
  %r = fcmp ogt float %z, 1.0
  ret i1 %r
}
