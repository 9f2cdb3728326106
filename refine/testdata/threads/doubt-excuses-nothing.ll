; EXPECT: unknown
; REASON: what another thread does | @llvm.stackrestore.p0
; WHY: A doubt about one approximation must not excuse a mismatch that rests on it.

define void @src_free_before_acq() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @gp
  fence release
  fence acquire
  call void @free(ptr %p)
  ret void
}

define void @tgt_free_before_acq() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @gp
  fence release
  call void @free(ptr %p)
  fence acquire
  ret void
}

define i32 @src_load_over_acquire(ptr %p) {
  %z = call i32 @pure(i32 0)
  fence acquire
  %v = load i32, ptr @g
  ret i32 %v
}

define i32 @tgt_load_over_acquire(ptr %p) {
  %v = load i32, ptr @g
  fence acquire
  ret i32 %v
}

define void @src_store_past_release() {
  %z = call i32 @pure(i32 0)
  store i32 1, ptr @g
  fence release
  ret void
}

define void @tgt_store_past_release() {
  fence release
  store i32 1, ptr @g
  ret void
}

define i32 @src_mono_value(ptr %p) {
  %z = call i32 @pure(i32 0)
  store atomic i32 1, ptr %p monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}

define i32 @tgt_mono_value(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 1
}

define i32 @src_inlined() {
  call void @fen()
  %v = load i32, ptr @g
  ret i32 %v
}

define i32 @tgt_inlined() {
  %v = load i32, ptr @g
  fence seq_cst
  ret i32 %v
}

define i32 @src_rmw_value(ptr %p) {
  %z = call i32 @pure(i32 0)
  %o = load i32, ptr %p
  %v = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %v
}

define i32 @tgt_rmw_value(ptr %p) {
  %o = load i32, ptr %p
  %v = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %o
}

define i32 @src_stackrestore() {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i32
  store i32 1, ptr %a
  %v = load i32, ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  ret i32 %v
}

define i32 @tgt_stackrestore() {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i32
  store i32 1, ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  %v = load i32, ptr %a
  ret i32 %v
}

define i1 @src_weak_local() {
  %a = alloca i32
  store i32 0, ptr %a
  ret i1 false
}

define i1 @tgt_weak_local() {
  %a = alloca i32
  store i32 0, ptr %a
  %x = cmpxchg weak ptr %a, i32 0, i32 0 monotonic monotonic
  %y = cmpxchg weak ptr %a, i32 0, i32 0 monotonic monotonic
  %b = extractvalue {i32, i1} %x, 1
  %c = extractvalue {i32, i1} %y, 1
  %d = xor i1 %b, %c
  ret i1 %d
}

@g = global i32 0
@gp = global ptr null
declare i32 @pure(i32) memory(none) nounwind willreturn
declare ptr @malloc(i64)
declare void @free(ptr)
define void @fen() {
  fence seq_cst
  ret void
}
