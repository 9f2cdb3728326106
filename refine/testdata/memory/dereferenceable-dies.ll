; EXPECT: unknown
; REASON: attribute dereferenceable on an argument that a call may free | whether a local that is returned is dereferenceable
; WHY: The object may end while the promise lasts.

define i32 @src_dereferenceable_freed(ptr %p) {
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt_dereferenceable_freed(ptr dereferenceable(4) %p) {
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define ptr @src_dereferenceable_ret() {
  %a = alloca i32
  ret ptr %a
}

define dereferenceable(4) ptr @tgt_dereferenceable_ret() {
  %a = alloca i32
  ret ptr %a
}

declare void @free(ptr)
