; EXPECT: unknown
; FLAGS: --disable-poison-input
; REASON: a write to bytes that the source leaves alone
; WHY: Another thread, or a caller after dead_on_return, can tell.

define void @src_st_race(i1 %c) {
  br i1 %c, label %x, label %y
x:
  store i32 1, ptr @g
  br label %y
y:
  ret void
}

define void @tgt_st_race(i1 %c) {
  %o = load i32, ptr @g
  %s = select i1 %c, i32 1, i32 %o
  store i32 %s, ptr @g
  ret void
}

define void @src_race_i8() {
  %v = load i8, ptr @g
  ret void
}

define void @tgt_race_i8() {
  %v = load i8, ptr @g
  store i8 %v, ptr @g
  ret void
}

define void @src_race_known() {
  %v = load i32, ptr @g
  %c = icmp eq i32 %v, 5
  br i1 %c, label %x, label %y
x:
  br label %y
y:
  ret void
}

define void @tgt_race_known() {
  %v = load i32, ptr @g
  %c = icmp eq i32 %v, 5
  br i1 %c, label %x, label %y
x:
  store i32 5, ptr @g
  br label %y
y:
  ret void
}

define void @src_race_wide(ptr dereferenceable(4) %p) {
  store i8 1, ptr %p
  ret void
}

define void @tgt_race_wide(ptr dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 1
  %a = and i32 %v, -256
  %o = or i32 %a, 1
  store i32 %o, ptr %p, align 1
  ret void
}

define void @src_race_move(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}

define void @tgt_race_move(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr @g, ptr @g, i64 4, i1 false)
  ret void
}

define void @src_race_loop(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  %a = getelementptr i8, ptr @A, i64 %i
  %v = load i8, ptr %a
  %z = icmp eq i8 %v, 0
  br i1 %z, label %s, label %t
s:
  store i8 1, ptr %a
  br label %t
t:
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_race_loop(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  %a = getelementptr i8, ptr @A, i64 %i
  %v = load i8, ptr %a
  %z = icmp eq i8 %v, 0
  %w = select i1 %z, i8 1, i8 %v
  store i8 %w, ptr %a
  br label %t
t:
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define i32 @src_dor_new(ptr noalias dead_on_return %p) {
  store i32 1, ptr %p
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  ret i32 %v
}

define i32 @tgt_dor_new(ptr noalias dead_on_return %p) {
  store i32 1, ptr %p
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  store i32 7, ptr %g
  ret i32 %v
}

define i32 @src_dor_kept(ptr dead_on_return %p) {
  store i32 1, ptr %p
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  ret i32 %v
}

define i32 @tgt_dor_kept(ptr dead_on_return %p) {
  store i32 1, ptr %p
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  store i32 %v, ptr %g
  ret i32 %v
}

@g = global i32 0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
@A = external global [0 x i8]
