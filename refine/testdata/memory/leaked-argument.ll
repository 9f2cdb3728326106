; EXPECT: unknown
; REASON: whether a callee of the function writes through a copy of parameter 1 | the memory that a call reads | whether a callee of the function reads through a copy of parameter 1 | whether an access is based on global memory
; WHY: A callee may use the copy of the pointer, and LLVM counts no pointer in an aggregate as an argument.

define void @src_escaped_readonly(ptr %p) {
  store ptr %p, ptr @gp
  call void @u()
  ret void
}

define void @tgt_escaped_readonly(ptr readonly %p) {
  store ptr %p, ptr @gp
  call void @u()
  ret void
}

define i32 @src_escaped_readnone(ptr %p) {
  store ptr %p, ptr @gp
  %r = call i32 @rdall()
  ret i32 %r
}

define i32 @tgt_escaped_readnone(ptr readnone %p) {
  store ptr %p, ptr @gp
  %r = call i32 @rdall()
  ret i32 %r
}

define void @src_kept_readonly(ptr %p) {
  call void @keep(ptr %p)
  call void @u()
  ret void
}

define void @tgt_kept_readonly(ptr readonly %p) {
  call void @keep(ptr %p)
  call void @u()
  ret void
}

define void @src_escaped_argmem_none(ptr %p) {
  store ptr %p, ptr @gp
  call void @u()
  ret void
}

define void @tgt_escaped_argmem_none(ptr %p) memory(readwrite, argmem: none) {
  store ptr %p, ptr @gp
  call void @u()
  ret void
}

define i32 @src_initializes_alias(ptr %p) {
  store ptr %p, ptr @gp
  %r = call i32 @rdall()
  store i32 1, ptr %p
  ret i32 %r
}

define i32 @tgt_initializes_alias(ptr initializes((0,4)) %p) {
  store ptr %p, ptr @gp
  %r = call i32 @rdall()
  store i32 1, ptr %p
  ret i32 %r
}

define void @src_aggregate_argmem({ptr} %v) {
  %p = extractvalue {ptr} %v, 0
  store i32 1, ptr %p
  ret void
}

define void @tgt_aggregate_argmem({ptr} %v) memory(argmem: readwrite) {
  %p = extractvalue {ptr} %v, 0
  store i32 1, ptr %p
  ret void
}

@gp = global ptr null

declare void @u()
declare i32 @rdall() memory(read) nounwind willreturn
declare void @keep(ptr readnone) memory(write, argmem: none) nounwind willreturn
