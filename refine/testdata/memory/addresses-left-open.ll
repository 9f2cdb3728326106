; EXPECT: unknown
; REASON: which of the source's locals stands for %a | whether @u and @up share an address | whether @k and @u share an address | the object of a pointer that is copied | the object that an integer points into | a stride that is less than the rows
; WHY: The verdict turns on an address or an object that the model leaves open.

define i1 @src_end_only() {
  ret i1 false
}

define i1 @tgt_end_only() {
  %a = alloca i32
  %b = alloca i32
  %x = ptrtoint ptr %a to i64
  %y = ptrtoint ptr %b to i64
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %c = icmp eq i64 %x, %y
  ret i1 %c
}

define i1 @src_fn_cmp() {
  %c = icmp eq ptr @u, @up
  ret i1 %c
}

define i1 @tgt_fn_cmp() {
  ret i1 false
}

define i1 @src_tables_cmp() {
  %c = icmp eq ptr @k, @u
  ret i1 %c
}

define i1 @tgt_tables_cmp() {
  ret i1 false
}

define void @src_copy_provenance(ptr %o, ptr noundef %p, ptr noundef %q) {
  %a = alloca ptr
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %o, ptr %a, i64 8, i1 false)
  ret void
}

define void @tgt_copy_provenance(ptr %o, ptr noundef %p, ptr noundef %q) {
  %a = alloca ptr
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  store ptr %q, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %o, ptr %a, i64 8, i1 false)
  ret void
}

define i8 @src_addr_only(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @tgt_addr_only(ptr %p) {
  %i = ptrtoaddr ptr %p to i64
  %q = inttoptr i64 %i to ptr
  %v = load i8, ptr %q
  ret i8 %v
}

define <4 x i32> @src_stride_short(ptr %p, i64 noundef %s) {
  %a = load <2 x i32>, ptr %p, align 4
  %q = getelementptr i32, ptr %p, i64 %s
  %b = load <2 x i32>, ptr %q, align 4
  %v = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %v
}

define <4 x i32> @tgt_stride_short(ptr %p, i64 noundef %s) {
  %v = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 %s, i1 false, i32 2, i32 2)
  ret <4 x i32> %v
}

@k = constant i32 7
declare void @u()
declare void @up(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.assume(i1)
declare <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr, i64, i1, i32, i32)
