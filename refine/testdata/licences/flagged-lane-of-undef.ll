; EXPECT: valid
; WHY: The source's undef may be the target's, negated.

define <2 x i1> @src_undef_lane(<2 x float> %v, <2 x float> %w) {
  %s = fsub afn <2 x float> %v, <float undef, float 1.0>
  %r = fcmp ogt <2 x float> %s, %w
  ret <2 x i1> %r
}

define <2 x i1> @tgt_undef_lane(<2 x float> %v, <2 x float> %w) {
  %s = fadd afn <2 x float> %v, <float undef, float -1.0>
  %r = fcmp ogt <2 x float> %s, %w
  ret <2 x i1> %r
}
