; EXPECT: unknown
; REASON: approximation
; WHY: The source is defined where 1/3 is correctly rounded, so its error may not excuse the target.

define i32 @src(i32 %n, i32 %m) {
  %s = fdiv ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  %k = fcmp oeq ppc_fp128 %s, 0xM3FD55555555555553C75555555555555
  call void @llvm.assume(i1 %k)
  ret i32 %n
}

define i32 @tgt(i32 %n, i32 %m) {
  ret i32 %m
}

declare void @llvm.assume(i1)
