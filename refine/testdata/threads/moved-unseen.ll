; EXPECT: unknown
; REASON: has moved
; WHY: The order of these events is not one that another thread or a callee can rely on.

define void @src_stores() {
  store atomic i32 1, ptr @g monotonic, align 4
  store atomic i32 2, ptr @h monotonic, align 4
  ret void
}

define void @tgt_stores() {
  store atomic i32 2, ptr @h monotonic, align 4
  store atomic i32 1, ptr @g monotonic, align 4
  ret void
}

define i32 @src_past_volatile() {
  store volatile i32 1, ptr @g
  %r = load atomic i32, ptr @h monotonic, align 4
  ret i32 %r
}

define i32 @tgt_past_volatile() {
  %r = load atomic i32, ptr @h monotonic, align 4
  store volatile i32 1, ptr @g
  ret i32 %r
}

define i32 @src_sunk_load(i1 %c) {
  %r = load atomic i32, ptr @h monotonic, align 4
  br i1 %c, label %yes, label %no
yes:
  ret i32 %r
no:
  ret i32 0
}

define i32 @tgt_sunk_load(i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %r = load atomic i32, ptr @h monotonic, align 4
  ret i32 %r
no:
  ret i32 0
}

define void @src_fence_after_loop(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ]
  fence acquire
  %j = add i64 %i, 1
  %done = icmp eq i64 %j, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt_fence_after_loop(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ]
  %j = add i64 %i, 1
  %done = icmp eq i64 %j, %n
  br i1 %done, label %exit, label %loop
exit:
  fence acquire
  ret void
}

define void @src_calls() {
  call void @count()
  call void @fill()
  ret void
}

define void @tgt_calls() {
  call void @fill()
  call void @count()
  ret void
}

@g = global i32 0
@h = global i32 0
declare void @count() memory(inaccessiblemem: readwrite) nounwind willreturn nosync
declare void @fill() memory(write, inaccessiblemem: none) nounwind willreturn nosync
