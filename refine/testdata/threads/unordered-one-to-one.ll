; EXPECT: unknown
; REASON: another thread
; WHY: Each unordered access must stand for one of the source, with its scope.

define i32 @src_narrower_scope(i1 noundef %c, ptr %p) {
  br i1 %c, label %A, label %B
A:
  %a = load atomic i32, ptr %p unordered, align 4
  ret i32 %a
B:
  %b = load atomic i32, ptr %p syncscope("singlethread") unordered, align 4
  ret i32 %b
}

define i32 @tgt_narrower_scope(i1 noundef %c, ptr %p) {
  br i1 %c, label %A, label %B
A:
  %a = load atomic i32, ptr %p syncscope("singlethread") unordered, align 4
  ret i32 %a
B:
  %b = load atomic i32, ptr %p syncscope("singlethread") unordered, align 4
  ret i32 %b
}

define i32 @src_stored_again(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  store atomic i32 2, ptr %p unordered, align 4
  store atomic i32 2, ptr %p unordered, align 4
  ret i32 0
}

define i32 @tgt_stored_again(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  store atomic i32 1, ptr %p unordered, align 4
  store atomic i32 2, ptr %p unordered, align 4
  ret i32 0
}

define i32 @src_plain_store_too(ptr %p) {
  store i32 0, ptr %p
  fence seq_cst
  store atomic i32 1, ptr %p unordered, align 4
  ret i32 0
}

define i32 @tgt_plain_store_too(ptr %p) {
  store i32 0, ptr %p
  fence seq_cst
  store atomic i32 1, ptr %p unordered, align 4
  store i32 1, ptr %p
  ret i32 0
}

define i32 @src_sunk_into_a_loop(i32 noundef %n, ptr %p) {
E:
  store atomic i32 1, ptr %p unordered, align 4
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @tgt_sunk_into_a_loop(i32 noundef %n, ptr %p) {
E:
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  store atomic i32 1, ptr %p unordered, align 4
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 0
}

define i32 @src_poison_from_another_thread(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %a = load atomic i32, ptr %p monotonic, align 4
  %f = freeze i32 %a
  ret i32 %f
}

define i32 @tgt_poison_from_another_thread(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %a = load atomic i32, ptr %p monotonic, align 4
  ret i32 %a
}
