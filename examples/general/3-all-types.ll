; EXPECT: valid
; WHY: Each bound is named by its formula, so that --all-types moves it with the type.
define i1 @src(i8 %x, float %C) {
  %"-2^p" = freeze float -16777216.0
  %"2^p+2" = freeze float 16777218.0
  %pre1 = fcmp ogt float %C, %"-2^p"
  %pre2 = fcmp ole float %C, %"2^p+2"
  %pre3 = and i1 %pre1, %pre2
  call void @llvm.assume(i1 %pre3)
  %f = sitofp i8 %x to float
  %d = fsub float %C, %f
  %r = fcmp olt float %d, %C
  ret i1 %r
}
define i1 @tgt(i8 %x, float %C) {
  %r = icmp sgt i8 %x, 0
  ret i1 %r
}
