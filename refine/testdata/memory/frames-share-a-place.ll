; EXPECT: unknown
; REASON: which of the source's locals
; WHY: A local of a callee may take the place of one that has died.

define i1 @src_frame_reuse() {
  ret i1 false
}

define i1 @tgt_frame_reuse() {
  %i = call i64 @k()
  %j = call i64 @k()
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

define i1 @src_frame_dead() {
  ret i1 false
}

define i1 @tgt_frame_dead() {
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %b)
  %j = ptrtoint ptr %b to i64
  call void @llvm.lifetime.end.p0(ptr %b)
  %i = call i64 @k()
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

define i64 @k() {
  %a = alloca i32
  %i = ptrtoint ptr %a to i64
  ret i64 %i
}
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
