; EXPECT: unknown
; REASON: loses the promise to be inline | loses musttail | loses notail | loses the clause catch ptr null
; WHY: An instruction loses a guarantee that no run shows.

define void @src_mco_inline(ptr %p, ptr %q) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}

define void @tgt_mco_inline(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}

define i32 @src_attr_musttail() {
  %v = musttail call i32 @gi()
  ret i32 %v
}

define i32 @tgt_attr_musttail() {
  %v = call i32 @gi()
  ret i32 %v
}

define i32 @src_attr_notail() {
  %v = notail call i32 @gi()
  ret i32 %v
}

define i32 @tgt_attr_notail() {
  %v = tail call i32 @gi()
  ret i32 %v
}

define i32 @src_lp_catch_to_cleanup() personality ptr @pers {
  invoke void @u() to label %n unwind label %l
n:
  ret i32 0
l:
  %e = landingpad {ptr, i32} catch ptr null
  ret i32 1
}

define i32 @tgt_lp_catch_to_cleanup() personality ptr @pers {
  invoke void @u() to label %n unwind label %l
n:
  ret i32 0
l:
  %e = landingpad {ptr, i32} cleanup
  ret i32 1
}

declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
declare void @u()
declare i32 @gi()
declare i32 @pers(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
