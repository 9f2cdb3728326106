; EXPECT: valid
; WHY: A callee that writes nothing, gives nothing and always returns cannot capture a pointer.

define i32 @src_forwarded() {
  %s = alloca i32
  call void @kk(ptr %s)
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 %r
}

define i32 @tgt_forwarded() {
  %s = alloca i32
  call void @kk(ptr %s)
  store i32 1, ptr %s
  call void @u()
  %r = load i32, ptr %s
  ret i32 1
}

declare void @kk(ptr) memory(read) nounwind willreturn
declare void @u()
