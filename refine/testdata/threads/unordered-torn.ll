; EXPECT: unknown
; REASON: another thread
; WHY: Another thread may write meanwhile, so the access must stay one atomic access.

define void @src_unordered_split(ptr %p) {
  store atomic i64 0, ptr %p unordered, align 8
  ret void
}

define void @tgt_unordered_split(ptr %p) {
  store atomic i32 0, ptr %p unordered, align 8
  %q = getelementptr i8, ptr %p, i64 4
  store atomic i32 0, ptr %q unordered, align 4
  ret void
}

define void @src_unordered_memset(ptr %p) {
  store atomic i64 0, ptr %p unordered, align 8
  ret void
}

define void @tgt_unordered_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret void
}

define void @src_unordered_memmove(ptr %p, ptr %q) {
  %v = load atomic i8, ptr %q unordered, align 1
  store atomic i8 %v, ptr %p unordered, align 1
  ret void
}

define void @tgt_unordered_memmove(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 1, i1 false)
  ret void
}

define i8 @src_unordered_part(ptr %p) {
  %v = load atomic i16, ptr %p unordered, align 2
  %s = lshr i16 %v, 8
  %r = trunc i16 %s to i8
  ret i8 %r
}

define i8 @tgt_unordered_part(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}

define i32 @src_unordered_other_path(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = load i32, ptr %p
  ret i32 %x
b:
  %y = load atomic i32, ptr %p unordered, align 4
  ret i32 %y
}

define i32 @tgt_unordered_other_path(ptr %p, i1 %c) {
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @src_unordered_from_plain(ptr %p) {
  %x = load i32, ptr %p
  %y = load atomic i32, ptr %p unordered, align 4
  ret i32 %y
}

define i32 @tgt_unordered_from_plain(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @src_unordered_twice(ptr %p) {
  %x = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %x, %x
  ret i32 %r
}

define i32 @tgt_unordered_twice(ptr %p) {
  %x = load atomic i32, ptr %p unordered, align 4
  %y = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %x, %y
  ret i32 %r
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
