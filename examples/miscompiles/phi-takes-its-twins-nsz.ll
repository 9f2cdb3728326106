; EXPECT: invalid
; KIND: value
; WHY: Of two equal phis the one with nsz stays, so a zero may flip where it could not.

define double @src(i1 %c, double %v, double %w) {
entry:
  br i1 %c, label %then, label %join

then:
  br label %join

join:
  %strict = phi double [ %v, %entry ], [ %w, %then ]
  %loose = phi nsz double [ %v, %entry ], [ %w, %then ]
  %r = fadd double %strict, %loose
  ret double %r
}

define double @tgt(i1 %c, double %v, double %w) {
entry:
  br i1 %c, label %then, label %join

then:
  br label %join

join:
  %loose = phi nsz double [ %v, %entry ], [ %w, %then ]
  %r = fadd double %loose, %loose
  ret double %r
}
