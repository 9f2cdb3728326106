; EXPECT: unknown
; REASON: an allocation of almost half the address space
; WHY: The model has no room for this object, but the source's call may succeed.
target datalayout = "e-p:32:32"

define ptr @src() {
  %p = call ptr @malloc(i32 2147483000)
  ret ptr %p
}

define ptr @tgt() {
  %p = call ptr @malloc(i32 2147483000)
  ret ptr null
}

declare ptr @malloc(i32)
