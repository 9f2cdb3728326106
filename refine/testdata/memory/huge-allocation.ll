; EXPECT: invalid
; KIND: value
; WHY: An object may have almost half the address space.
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
