; EXPECT: invalid
; KIND: memory | call | attributes | ub
; WHY: One thread shows the fault.

define void @src_arithmetic(float %x) {
  %m = fmul float %x, 2.0
  store float %m, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt_arithmetic(float %x) {
  store float %x, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @src_ordering_on_another_place(ptr %p) {
  store atomic i32 1, ptr @flag release, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt_ordering_on_another_place(ptr %p) {
  store atomic i32 1, ptr %p release, align 4
  store atomic i32 1, ptr @flag monotonic, align 4
  ret void
}

define void @src_volatile_store_willreturn(ptr %p) {
  store volatile i32 0, ptr %p
  ret void
}

define void @tgt_volatile_store_willreturn(ptr %p) willreturn {
  store volatile i32 0, ptr %p
  ret void
}

define void @src_volatile_moves(ptr %p, ptr %q) {
  store volatile i32 0, ptr %p
  store i32 0, ptr %q
  ret void
}

define void @tgt_volatile_moves(ptr %p, ptr %q) {
  store i32 0, ptr %p
  store volatile i32 0, ptr %q
  ret void
}

@data = global float 0.0
@flag = global i32 0
declare void @work()
