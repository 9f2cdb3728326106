; EXPECT: valid
; WHY: Up to 2^53 a double holds the integer exactly, so only one step rounds. --widen finds more room.
define float @src(i64 %n) {
  %fits = icmp ule i64 %n, 9007199254740992
  call void @llvm.assume(i1 %fits)
  %r = uitofp i64 %n to float
  ret float %r
}
define float @tgt(i64 %n) {
  %wide = uitofp i64 %n to double
  %r = fptrunc double %wide to float
  ret float %r
}
