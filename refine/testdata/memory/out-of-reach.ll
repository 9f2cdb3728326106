; EXPECT: unknown
; REASON: escape
; WHY: The callee cannot reach the local, so these are right.

define i32 @src_address_only() {
  %s = alloca i32
  %i = ptrtoaddr ptr %s to i64
  call void @ul(i64 %i)
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 %r
}

define i32 @tgt_address_only() {
  %s = alloca i32
  %i = ptrtoaddr ptr %s to i64
  call void @ul(i64 %i)
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 1
}

define i32 @src_kept_in_a_local() {
  %s = alloca i32
  %t = alloca {ptr, i32}
  %g = getelementptr i8, ptr %t, i64 8
  store i32 0, ptr %g
  store ptr %s, ptr %t
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 %r
}

define i32 @tgt_kept_in_a_local() {
  %s = alloca i32
  %t = alloca {ptr, i32}
  %g = getelementptr i8, ptr %t, i64 8
  store i32 0, ptr %g
  store ptr %s, ptr %t
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 1
}

declare void @u()
declare void @ul(i64)
