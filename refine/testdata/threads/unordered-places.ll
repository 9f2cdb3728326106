; EXPECT: unknown
; REASON: another thread
; WHY: An unordered load may see a value of its own through any pointer, and a store must not show its value early.

define void @src_value_before_fence(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  store atomic i32 3, ptr %p unordered, align 4
  fence seq_cst
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define void @tgt_value_before_fence(ptr %p) {
  store atomic i32 2, ptr %p unordered, align 4
  store atomic i32 3, ptr %p unordered, align 4
  fence seq_cst
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define i32 @src_other_pointer(ptr %p, ptr %q) {
  %e = getelementptr i8, ptr %p, i64 4
  %e2 = getelementptr i8, ptr %e, i64 -4
  %i = load atomic i32, ptr %p unordered, align 4
  %d = load atomic i32, ptr %q unordered, align 4
  %k = sub i32 %i, %i
  ret i32 %k
}

define i32 @tgt_other_pointer(ptr %p, ptr %q) {
  %e = getelementptr i8, ptr %p, i64 4
  %e2 = getelementptr i8, ptr %e, i64 -4
  %i = load atomic i32, ptr %p unordered, align 4
  %d = load atomic i32, ptr %e2 unordered, align 4
  %k = sub i32 %i, %d
  ret i32 %k
}

define i32 @src_in_a_callee(ptr %p) {
  %i = call i32 @k(ptr %p)
  %d = call i32 @k(ptr %p)
  %k = sub i32 %i, %i
  ret i32 %k
}

define i32 @tgt_in_a_callee(ptr %p) {
  %i = call i32 @k(ptr %p)
  %d = call i32 @k(ptr %p)
  %k = sub i32 %i, %d
  ret i32 %k
}

define i32 @src_after_a_store(i32 %n, ptr %p, ptr %q) {
  %e = getelementptr i8, ptr %p, i64 4
  store atomic i32 %n, ptr %e unordered, align 4
  %o = load atomic i32, ptr %q unordered, align 4
  %d = load atomic i32, ptr %q unordered, align 4
  ret i32 %n
}

define i32 @tgt_after_a_store(i32 %n, ptr %p, ptr %q) {
  %e = getelementptr i8, ptr %p, i64 4
  store atomic i32 %n, ptr %e unordered, align 4
  %d = load atomic i32, ptr %e unordered, align 4
  ret i32 %d
}

define i32 @k(ptr %p) {
  %i = load atomic i32, ptr %p unordered, align 4
  ret i32 %i
}
