; EXPECT: unsupported
; REASON: attribute allocsize(0) | attribute allockind("free") | attribute allocalign on parameter 1 | attribute nodivergencesource | different personalities
; WHY: The target gains a promise that no run is held to, or changes its personality.

define ptr @src_gain_allocsize(i64 %n, ptr %p) {
  ret ptr %p
}

define ptr @tgt_gain_allocsize(i64 %n, ptr %p) allocsize(0) {
  ret ptr %p
}

define void @src_gain_allockind(ptr %p) {
  store i32 1, ptr @g
  ret void
}

define void @tgt_gain_allockind(ptr allocptr %p) allockind("free") {
  store i32 1, ptr @g
  ret void
}

define ptr @src_gain_allocalign(i64 %n, ptr %p) {
  ret ptr %p
}

define ptr @tgt_gain_allocalign(i64 allocalign %n, ptr %p) {
  ret ptr %p
}

define i32 @src_gain_nodiverge(i32 %x) convergent {
  %r = call i32 @convp(i32 %x)
  ret i32 %r
}

define i32 @tgt_gain_nodiverge(i32 %x) convergent nodivergencesource {
  %r = call i32 @convp(i32 %x)
  ret i32 %r
}

define i32 @src_invoke_personality() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret i32 0
b:
  %l = landingpad {ptr,i32} catch ptr null
  ret i32 1
}

define i32 @tgt_invoke_personality() personality ptr @u8 {
  invoke void @u() to label %a unwind label %b
a:
  ret i32 0
b:
  %l = landingpad {ptr,i32} catch ptr null
  ret i32 1
}

@g = global i32 0

declare void @u()
declare i8 @u8()
declare i32 @convp(i32) convergent memory(none) nounwind willreturn
declare i32 @pers(...)
