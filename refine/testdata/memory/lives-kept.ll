; EXPECT: valid
; WHY: The two locals live together on both sides.

define i1 @src_lives_kept() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  %i = ptrtoint ptr %a to i64
  call void @llvm.lifetime.start.p0(ptr %b)
  %j = ptrtoint ptr %b to i64
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %b)
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

define i1 @tgt_lives_kept() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  %i = ptrtoint ptr %a to i64
  call void @llvm.lifetime.start.p0(ptr %b)
  %j = ptrtoint ptr %b to i64
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %b)
  %c = icmp eq i64 %j, %i
  ret i1 %c
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
