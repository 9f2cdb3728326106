; EXPECT: unknown
; REASON: whether a strictfp call reads the rounding mode

define double @src_strict_none(double %x) strictfp {
  %a = call double @sin(double %x) strictfp
  call void @u() strictfp
  %b = call double @sin(double %x) strictfp
  ret double %b
}

define double @tgt_strict_none(double %x) strictfp {
  %a = call double @sin(double %x) strictfp
  call void @u() strictfp
  %b = bitcast double %a to double
  ret double %b
}

declare double @sin(double) memory(none) nounwind willreturn
declare void @u()
