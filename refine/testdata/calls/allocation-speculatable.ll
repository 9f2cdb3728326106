; EXPECT: unknown
; REASON: whether an allocation is an effect
; WHY: A speculatable function has no effect beside its result.

define ptr @src_malloc() {
  %t = call ptr @malloc(i64 4)
  ret ptr %t
}

define ptr @tgt_malloc() speculatable {
  %t = call ptr @malloc(i64 4)
  ret ptr %t
}

declare ptr @malloc(i64)
