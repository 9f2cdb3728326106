; EXPECT: valid
; WHY: Where the index is zero, inbounds promises nothing.

define ptr @src_gep_zero(ptr %p, i64 %i) {
  %g = getelementptr inbounds i8, ptr %p, i64 %i
  %c = icmp eq i64 %i, 0
  %s = select i1 %c, ptr %p, ptr %g
  ret ptr %s
}

define ptr @tgt_gep_zero(ptr %p, i64 %i) {
  %g = getelementptr inbounds i8, ptr %p, i64 %i
  %c = icmp eq i64 %i, 0
  %s = select i1 %c, ptr %p, ptr %g
  ret ptr %g
}

define ptr @src_gep_zero3(ptr %p, i64 %i) {
  %c = icmp eq i64 %i, 0
  call void @llvm.assume(i1 %c)
  %g = getelementptr i32, ptr %p, i64 %i
  ret ptr %g
}

define ptr @tgt_gep_zero3(ptr %p, i64 %i) {
  %c = icmp eq i64 %i, 0
  call void @llvm.assume(i1 %c)
  %g = getelementptr inbounds i32, ptr %p, i64 %i
  ret ptr %g
}

declare void @llvm.assume(i1)
