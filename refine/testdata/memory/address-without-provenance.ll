; EXPECT: unknown
; REASON: ptrtoaddr
; WHY: No access can be based on the result of ptrtoaddr.

define void @src_passed() {
  %s = alloca i32
  store i32 1, ptr %s
  %i = ptrtoint ptr %s to i64
  call void @ul(i64 %i)
  ret void
}

define void @tgt_passed() {
  %s = alloca i32
  store i32 1, ptr %s
  %i = ptrtoaddr ptr %s to i64
  call void @ul(i64 %i)
  ret void
}

define i64 @src_returned(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i64 @tgt_returned(ptr %p) {
  %i = ptrtoaddr ptr %p to i64
  ret i64 %i
}

declare void @ul(i64)
