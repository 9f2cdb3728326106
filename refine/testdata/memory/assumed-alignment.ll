; EXPECT: valid
; WHY: The bundle says so.

define float @src(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16) ]
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p) {
  %v = load float, ptr %p, align 16
  ret float %v
}
