; EXPECT: unknown
; REASON: whether lround sets errno
; WHY: C lets it report a result that does not fit.

define i64 @src_errno_lround2(double %x) {
  %r = call i64 @lround(double %x)
  ret i64 %r
}

define i64 @tgt_errno_lround2(double %x) {
  %r = call i64 @llvm.lround.i64.f64(double %x)
  ret i64 %r
}

declare i64 @lround(double) nounwind willreturn
declare i64 @llvm.lround.i64.f64(double)
