; EXPECT: unknown
; REASON: only in a longer run | no run shows all
; WHY: Each pair differs only after millions of iterations.

define void @src_flag(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  store i32 %i, ptr %p
  %j = add i32 %i, 1
  %k = icmp ne i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_flag(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  store i32 %i, ptr %p
  %j = add nsw i32 %i, 1
  %k = icmp ne i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_widened(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %u = sext i32 %i to i64
  store i64 %u, ptr %p
  %j = add i32 %i, 1
  %k = icmp ult i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_widened(i32 %n, ptr %p) {
e:
  %nn = zext i32 %n to i64
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %h]
  store i64 %i, ptr %p
  %j = add i64 %i, 1
  %k = icmp ult i64 %j, %nn
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_second_copy(i32 %n, i1 %c, ptr %p) {
e:
  %cc = freeze i1 %c
  call void @llvm.assume(i1 true)
  br label %h
h:
  %ih = phi i32 [0, %e], [%jh, %h]
  %v1h = sdiv i32 %ih, 2
  store i32 %v1h, ptr %p
  %jh = add i32 %ih, 1
  %kh = icmp ne i32 %jh, %n
  br i1 %kh, label %h, label %o
o:
  ret void
}

define void @tgt_second_copy(i32 %n, i1 %c, ptr %p) {
e:
  %cc = freeze i1 %c
  br i1 %cc, label %h, label %h2
h:
  %ih = phi i32 [0, %e], [%jh, %h]
  %v1h = sdiv i32 %ih, 2
  store i32 %v1h, ptr %p
  %jh = add i32 %ih, 1
  %kh = icmp ne i32 %jh, %n
  br i1 %kh, label %h, label %o
h2:
  %ih2 = phi i32 [0, %e], [%jh2, %h2]
  %v1h2 = ashr i32 %ih2, 1
  store i32 %v1h2, ptr %p
  %jh2 = add i32 %ih2, 1
  %kh2 = icmp ne i32 %jh2, %n
  br i1 %kh2, label %h2, label %o
o:
  ret void
}

define i32 @src_range(i32 %n) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret i32 %i
}

define range(i32 0, 100000000) i32 @tgt_range(i32 %n) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret i32 %i
}

declare void @llvm.assume(i1)

define void @src_dead_copy(i64 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %h]
  %low = trunc i64 %i to i32
  %wide = zext i32 %low to i64
  store i64 %wide, ptr %p
  %j = add nuw i64 %i, 1
  %k = icmp ult i64 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_dead_copy(i64 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %h]
  %low = trunc i64 %i to i32
  %wide = zext i32 %low to i64
  store i64 %i, ptr %p
  %j = add nuw i64 %i, 1
  %k = icmp ult i64 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_short_length(i64 %n, ptr %p) {
e:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %h, label %o
h:
  %i = phi i64 [0, %e], [%j, %h]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %j = add nuw nsw i64 %i, 1
  %k = icmp slt i64 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_short_length(i64 %n, ptr %p) {
e:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %h, label %o
h:
  %low = trunc i64 %n to i32
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %low, i1 false)
  br label %o
o:
  ret void
}

define void @src_promised_length(i64 %n, ptr %p) {
e:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %h, label %o
h:
  %i = phi i64 [0, %e], [%j, %h]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %j = add nuw nsw i64 %i, 1
  %k = icmp slt i64 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_promised_length(i64 %n, ptr %p) {
e:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %h, label %o
h:
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 range(i64 0, 100000000) %n, i1 false)
  br label %o
o:
  ret void
}
