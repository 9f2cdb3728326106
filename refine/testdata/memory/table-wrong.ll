; EXPECT: invalid
; KIND: value
; WHY: The third entry is -0.

@table = constant [4 x double] [double 1.0, double 2.0, double -0.0, double 4.0]

define i1 @src(i64 %i) {
  %g = getelementptr inbounds [4 x double], ptr @table, i64 0, i64 %i
  %v = load double, ptr %g
  %c = fcmp ogt double %v, 0.0
  ret i1 %c
}

define i1 @tgt(i64 %i) {
  ret i1 true
}
