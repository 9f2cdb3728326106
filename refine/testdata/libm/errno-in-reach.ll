; EXPECT: conditional
; WHY: A pointer may lead to errno, so the order of the access and the call matters.

define i32 @src_errno_rd_arg(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = call i32 @rd(ptr %p)
  ret i32 %r
}

define i32 @tgt_errno_rd_arg(float %x, ptr %p) {
  %r = call i32 @rd(ptr %p)
  %a = call float @sqrtf(float %x)
  ret i32 %r
}

define i32 @src_callee_load(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = call i32 @ld(ptr %p)
  ret i32 %r
}

define i32 @tgt_callee_load(float %x, ptr %p) {
  %r = call i32 @ld(ptr %p)
  %a = call float @sqrtf(float %x)
  ret i32 %r
}

define void @src_callee_store(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  call void @st(ptr %p)
  ret void
}

define void @tgt_callee_store(float %x, ptr %p) {
  call void @st(ptr %p)
  %a = call float @sqrtf(float %x)
  ret void
}

define i8 @src_byte(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_byte(float %x, ptr %p) {
  %r = load i8, ptr %p
  %a = call float @sqrtf(float %x)
  ret i8 %r
}

define float @src_float(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load float, ptr %p
  ret float %r
}

define float @tgt_float(float %x, ptr %p) {
  %r = load float, ptr %p
  %a = call float @sqrtf(float %x)
  ret float %r
}

define void @src_memset(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}

define void @tgt_memset(float %x, ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  %a = call float @sqrtf(float %x)
  ret void
}

define void @src_memcpy(float %x, ptr %p, ptr noalias %o) {
  %a = call float @sqrtf(float %x)
  call void @llvm.memcpy.p0.p0.i64(ptr %o, ptr %p, i64 4, i1 false)
  ret void
}

define void @tgt_memcpy(float %x, ptr %p, ptr noalias %o) {
  call void @llvm.memcpy.p0.p0.i64(ptr %o, ptr %p, i64 4, i1 false)
  %a = call float @sqrtf(float %x)
  ret void
}

define void @src_quiet(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  call void @wr(ptr %p)
  ret void
}

define void @tgt_quiet(float %x, ptr %p) {
  call void @wr(ptr %p)
  %a = call float @sqrtf(float %x)
  ret void
}

define void @src_event(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  call void @rwx(ptr %p) nounwind
  ret void
}

define void @tgt_event(float %x, ptr %p) {
  call void @rwx(ptr %p) nounwind
  %a = call float @sqrtf(float %x)
  ret void
}

define i32 @src_rmw(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %r
}

define i32 @tgt_rmw(float %x, ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 monotonic
  %a = call float @sqrtf(float %x)
  ret i32 %r
}

define void @src_frexp(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %f = call float @frexpf(float 1.0, ptr %p)
  ret void
}

define void @tgt_frexp(float %x, ptr %p) {
  %f = call float @frexpf(float 1.0, ptr %p)
  %a = call float @sqrtf(float %x)
  ret void
}

declare i32 @rd(ptr) memory(argmem: read) nounwind willreturn
declare void @wr(ptr) memory(argmem: write) nounwind willreturn
declare float @sqrtf(float)
declare float @frexpf(float, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @rwx(ptr) memory(argmem: readwrite)
define i32 @ld(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
define void @st(ptr %p) {
  store i32 0, ptr %p
  ret void
}
