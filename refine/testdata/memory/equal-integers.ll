; EXPECT: unknown
; REASON: the object that an integer points into
; WHY: LLVM lets an integer stand for an equal one, so this is no counterexample.

define i32 @src_int_equal(ptr %p, ptr %q) {
  %i = ptrtoint ptr %p to i64
  %j = ptrtoint ptr %q to i64
  %c = icmp eq i64 %i, %j
  br i1 %c, label %t, label %e
t:
  %r = inttoptr i64 %i to ptr
  %v = load i32, ptr %r
  ret i32 %v
e:
  ret i32 0
}

define i32 @tgt_int_equal(ptr %p, ptr %q) {
  %i = ptrtoint ptr %p to i64
  %j = ptrtoint ptr %q to i64
  %c = icmp eq i64 %i, %j
  br i1 %c, label %t, label %e
t:
  %r = inttoptr i64 %j to ptr
  %v = load i32, ptr %r
  ret i32 %v
e:
  ret i32 0
}
