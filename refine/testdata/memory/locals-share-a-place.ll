; EXPECT: unknown
; REASON: whether two locals share a place
; WHY: A local that is empty, or that lives at another time, needs no place of its own.

define void @src_alloca_merged() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @up(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @up(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

define void @tgt_alloca_merged() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @up(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @up(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @src_alloca_zero() {
  %a = alloca [0 x i8]
  %b = alloca [0 x i8]
  call void @upp(ptr %a, ptr %b)
  ret void
}

define void @tgt_alloca_zero() {
  %a = alloca [0 x i8]
  call void @upp(ptr %a, ptr %a)
  ret void
}

declare void @up(ptr)
declare void @upp(ptr, ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
