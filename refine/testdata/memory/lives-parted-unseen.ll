; EXPECT: unknown
; REASON: the addresses of objects whose lives only the target keeps apart
; WHY: In the target, the second local may take the address of the first.

define i1 @src_life_eq() {
  %a = alloca i32
  %b = alloca i32
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

define i1 @tgt_life_eq() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

define i1 @src_life_store(ptr %p, ptr %q) {
  %a = alloca i32
  %b = alloca i32
  store ptr %a, ptr @G
  %x = load i64, ptr @G
  store ptr %b, ptr @G
  %y = load i64, ptr @G
  store ptr null, ptr @G
  %r = icmp eq i64 %x, %y
  ret i1 %r
}

define i1 @tgt_life_store(ptr %p, ptr %q) {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store ptr %a, ptr @G
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %x = load i64, ptr @G
  store ptr %b, ptr @G
  %y = load i64, ptr @G
  store ptr null, ptr @G
  %r = icmp eq i64 %x, %y
  ret i1 %r
}

define void @src_life_addr() {
  %a = alloca i32
  %b = alloca i32
  call void @k(ptr %a)
  call void @k(ptr %b)
  ret void
}

define void @tgt_life_addr() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @k(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @k(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

define void @src_life_over() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @k(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @k(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

define void @tgt_life_over() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @k(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @k(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
@G = global ptr null
declare void @k(ptr) memory(inaccessiblemem: readwrite) nounwind willreturn
