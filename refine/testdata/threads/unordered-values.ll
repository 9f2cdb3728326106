; EXPECT: unknown
; REASON: another thread
; WHY: Each unordered load may see another store, and each unordered store may be seen.

define i32 @src_plain_used(ptr %p) {
  %a1 = load atomic i32, ptr %p unordered, align 4
  %b1 = load i32, ptr %p
  ret i32 %a1
}

define i32 @tgt_plain_used(ptr %p) {
  %a1 = load atomic i32, ptr %p unordered, align 4
  %b1 = load i32, ptr %p
  ret i32 %b1
}

define i32 @src_second_used(ptr %p) {
  %a1 = load atomic i32, ptr %p unordered, align 4
  %b1 = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a1, %a1
  ret i32 %r
}

define i32 @tgt_second_used(ptr %p) {
  %a1 = load atomic i32, ptr %p unordered, align 4
  %b1 = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a1, %b1
  ret i32 %r
}

define i32 @src_read_back(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p unordered, align 4
  %a1 = load atomic i32, ptr %p unordered, align 4
  ret i32 %n
}

define i32 @tgt_read_back(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p unordered, align 4
  %a1 = load atomic i32, ptr %p unordered, align 4
  ret i32 %a1
}

define i32 @src_repeated(ptr %p, ptr %q) {
  %a = load atomic i32, ptr %p unordered, align 4
  %d = load atomic i32, ptr %q unordered, align 4
  %e = load atomic i32, ptr %q unordered, align 4
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @tgt_repeated(ptr %p, ptr %q) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @src_one_dropped(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %d = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @tgt_one_dropped(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @src_other_value(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define void @tgt_other_value(ptr %p) {
  store atomic i32 7, ptr %p unordered, align 4
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define void @src_speculated(ptr %p, i1 %c) {
e:
  br i1 %c, label %t, label %o
t:
  store atomic i32 1, ptr %p unordered, align 4
  br label %o
o:
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define void @tgt_speculated(ptr %p, i1 %c) {
e:
  store atomic i32 1, ptr %p unordered, align 4
  br i1 %c, label %t, label %o
t:
  br label %o
o:
  store atomic i32 2, ptr %p unordered, align 4
  ret void
}

define i32 @src_scope(ptr %p) {
  %r = load atomic i32, ptr %p unordered, align 4
  ret i32 %r
}

define i32 @tgt_scope(ptr %p) {
  %r = load atomic i32, ptr %p syncscope("wavefront") unordered, align 4
  ret i32 %r
}
