; EXPECT: valid
; WHY: The comparison without the flag leads nowhere.

define i1 @src(double %v, double %w) {
  %plain = fcmp olt double %v, %w
  %r = fcmp arcp olt double %v, %w
  %unused = and i1 %plain, %r
  ret i1 %r
}

define i1 @tgt(double %v, double %w) {
  %r = fcmp arcp olt double %v, %w
  ret i1 %r
}
