; EXPECT: unknown
; REASON: attribute noalias on the result of @id | attribute dead_on_return on parameter 1 of @put | metadata !invariant.group | metadata !noalias between an access and a call | attribute nocreateundeforpoison on a call to @llvm.abs.i32
; WHY: A promise that one call or access keeps does not excuse the same one on another.

define ptr @src_noalias_second(ptr %p) {
  %a = call noalias ptr @id(ptr null)
  %b = call ptr @id(ptr %p)
  ret ptr %b
}

define ptr @tgt_noalias_second(ptr %p) {
  %a = call noalias ptr @id(ptr null)
  %b = call noalias ptr @id(ptr %p)
  ret ptr %b
}

define void @src_dead_second(ptr %p) {
  %a = alloca i32
  call void @put(ptr dead_on_return %a)
  call void @put(ptr %p)
  ret void
}

define void @tgt_dead_second(ptr %p) {
  %a = alloca i32
  call void @put(ptr dead_on_return %a)
  call void @put(ptr dead_on_return %p)
  ret void
}

define i32 @src_group_second(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  store i32 1, ptr %p
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_group_second(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  store i32 1, ptr %p
  %b = load i32, ptr %p, !invariant.group !0
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @src_scope_store(ptr %p) {
  %a = load i32, ptr %p, !noalias !13
  store i32 1, ptr %p
  %b = call i32 @rdall(), !alias.scope !13
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_scope_store(ptr %p) {
  %a = load i32, ptr %p, !noalias !13
  store i32 1, ptr %p, !noalias !13
  %b = call i32 @rdall(), !alias.scope !13
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @src_site_total(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %r
}

define i32 @tgt_site_total(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true) nocreateundeforpoison
  ret i32 %r
}

define ptr @id(ptr %p) {
  ret ptr %p
}
define void @put(ptr %p) {
  store i32 1, ptr %p
  ret void
}
declare i32 @llvm.abs.i32(i32, i1)
declare i32 @rdall() memory(read) nounwind willreturn
!0 = !{}
!13 = !{!11}
!11 = distinct !{!11, !10}
!10 = distinct !{!10}
