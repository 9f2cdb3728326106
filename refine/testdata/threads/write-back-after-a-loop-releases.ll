; EXPECT: unknown
; REASON: a write to bytes that the source leaves alone
; WHY: An earlier iteration may have handed those bytes to another thread.

define i32 @src_call(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  call void @k()
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @tgt_call(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  call void @k()
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @src_fence(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  fence release
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @tgt_fence(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  fence release
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @src_after_the_loop(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %B]
  %d = icmp ult i32 %i, %n
  br i1 %d, label %B, label %X
B:
  fence release
  %j = add i32 %i, 1
  br label %L
X:
  ret i32 0
}

define i32 @tgt_after_the_loop(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %B]
  %d = icmp ult i32 %i, %n
  br i1 %d, label %B, label %X
B:
  fence release
  %j = add i32 %i, 1
  br label %L
X:
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret i32 0
}

define i32 @src_fence_in_a_callee(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %B]
  %d = icmp ult i32 %i, %n
  br i1 %d, label %B, label %X
B:
  call void @o()
  %j = add i32 %i, 1
  br label %L
X:
  ret i32 0
}

define i32 @tgt_fence_in_a_callee(i32 noundef %n, ptr align 4 dereferenceable(4) %p) {
E:
  store i8 1, ptr %p
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %B]
  %d = icmp ult i32 %i, %n
  br i1 %d, label %B, label %X
B:
  call void @o()
  %j = add i32 %i, 1
  br label %L
X:
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret i32 0
}

declare void @k() nofree
define void @o() {
  fence release
  ret void
}
