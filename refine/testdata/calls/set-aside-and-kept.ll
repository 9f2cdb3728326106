; EXPECT: valid
; WHY: A promise that is not modelled may be kept.

define i32 @src_dead_kept(ptr %p, i32 %x) {
  call void @put(ptr dead_on_return %p)
  %r = add i32 %x, %x
  ret i32 %r
}

define i32 @tgt_dead_kept(ptr %p, i32 %x) {
  call void @put(ptr dead_on_return %p)
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @src_group_merged(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  %b = load i32, ptr %p, !invariant.group !0
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_group_merged(ptr %p) {
  %a = load i32, ptr %p, !invariant.group !0
  %r = add i32 %a, %a
  ret i32 %r
}

define i32 @src_mmra_call(i32 %x) {
  call void @u(), !mmra !20
  %r = add i32 %x, %x
  ret i32 %r
}

define i32 @tgt_mmra_call(i32 %x) {
  call void @u(), !mmra !20
  %r = shl i32 %x, 1
  ret i32 %r
}

define void @put(ptr %p) {
  store i32 1, ptr %p
  ret void
}
!20 = !{!"a", !"b"}
declare void @u()
!0 = !{}
