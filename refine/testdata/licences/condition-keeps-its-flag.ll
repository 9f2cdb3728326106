; EXPECT: valid
; WHY: The comparison that stays is the select's condition, which had the flag.

define i1 @src(float %v, float %w) {
  %less = fcmp arcp olt float %v, %w
  %chosen = select i1 %less, float 1.0, float 2.0
  %r = fcmp oeq float %chosen, 2.0
  ret i1 %r
}

define i1 @tgt(float %v, float %w) {
  %r = fcmp arcp uge float %v, %w
  ret i1 %r
}
