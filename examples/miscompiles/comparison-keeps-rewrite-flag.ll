; EXPECT: invalid
; KIND: flags
; WHY: Of two equal comparisons the one with the flag stays. No fold is known to read it.

define i1 @src(float %v, float %w) {
  %flagged = fcmp reassoc olt float %v, %w
  %plain = fcmp olt float %v, %w
  %r = and i1 %flagged, %plain
  ret i1 %r
}

define i1 @tgt(float %v, float %w) {
  %flagged = fcmp reassoc olt float %v, %w
  ret i1 %flagged
}
