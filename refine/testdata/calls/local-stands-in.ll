; EXPECT: unknown
; REASON: another object in place of a local that @nc does not capture | another object in place of a local that @rd does not capture
; WHY: The callee cannot tell one object from another with the same contents, so neither is a counterexample.

define void @src_mco_stackmove_ok() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  call void @nc(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 4, i1 false)
  call void @nc(ptr %b)
  ret void
}

define void @tgt_mco_stackmove_ok() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @nc(ptr %a)
  call void @nc(ptr %a)
  ret void
}

define i32 @src_mco_const_alloca() {
  %a = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @k, i64 8, i1 false)
  %r = call i32 @rd(ptr %a)
  ret i32 %r
}

define i32 @tgt_mco_const_alloca() {
  %a = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @k, i64 8, i1 false)
  %r = call i32 @rd(ptr @k)
  ret i32 %r
}

@k = private constant [2 x i32] [i32 1, i32 2], align 4
declare i32 @rd(ptr captures(none)) memory(argmem: read) nounwind willreturn
declare void @nc(ptr captures(none))
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
