; EXPECT: valid
; WHY: With the suggested precondition the fold holds, but the bounds are those of float.
define i1 @src(i8 %x, float %C) {
  %pre1 = fcmp ogt float %C, 0xC170000000000000
  %pre2 = fcmp ole float %C, 0x4170000020000000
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
