; EXPECT: unknown
; REASON: whether the caller can find an allocation
; WHY: Nobody can find the object on that path, so this is no counterexample.

define ptr @src_dse_malloc_path(i1 %c) {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  br i1 %c, label %t, label %e
t:
  store i32 2, ptr %p
  ret ptr %p
e:
  ret ptr null
}

define ptr @tgt_dse_malloc_path(i1 %c) {
  %p = call ptr @malloc(i64 4)
  br i1 %c, label %t, label %e
t:
  store i32 2, ptr %p
  ret ptr %p
e:
  ret ptr null
}

define ptr @src_dse_invoke_malloc() personality ptr @pers {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  invoke void @u() to label %n unwind label %l
n:
  store i32 2, ptr %p
  ret ptr %p
l:
  %e = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %e
}

define ptr @tgt_dse_invoke_malloc() personality ptr @pers {
  %p = call ptr @malloc(i64 4)
  invoke void @u() to label %n unwind label %l
n:
  store i32 2, ptr %p
  ret ptr %p
l:
  %e = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %e
}

declare void @u()
declare ptr @malloc(i64)
declare i32 @pers(...)
