; EXPECT: valid
; WHY: Locals that are alive together have different addresses.

define i1 @src_live_apart() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 false
}

define i1 @tgt_live_apart() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

define i1 @src_live_apart2() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 %c
}

define i1 @tgt_live_apart2() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = ptrtoint ptr %a to i64
  %j = ptrtoint ptr %b to i64
  %c = icmp eq i64 %i, %j
  ret i1 false
}

declare void @llvm.lifetime.start.p0(ptr)
