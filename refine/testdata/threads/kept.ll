; EXPECT: valid
; WHY: The atomic accesses stay as they are, or no other thread can see them.

define void @src_arithmetic(float %x) {
  %m = fmul float %x, 2.0
  store float %m, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt_arithmetic(float %x) {
  %m = fadd float %x, %x
  store float %m, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define float @src_local(float %x) {
  %a = alloca float
  store atomic float %x, ptr %a seq_cst, align 4
  %v = load atomic float, ptr %a seq_cst, align 4
  ret float %v
}

define float @tgt_local(float %x) {
  ret float %x
}

define float @src_local_passes_acquire(float %x) {
  %a = alloca float
  store float %x, ptr %a
  %f = load atomic i32, ptr @flag acquire, align 4
  %v = load float, ptr %a
  ret float %v
}

define float @tgt_local_passes_acquire(float %x) {
  %f = load atomic i32, ptr @flag acquire, align 4
  ret float %x
}

define i1 @src_weak(ptr %p, i32 %n) {
  %m = add i32 %n, %n
  %r = cmpxchg weak ptr %p, i32 0, i32 %m acq_rel monotonic
  %ok = extractvalue {i32, i1} %r, 1
  ret i1 %ok
}

define i1 @tgt_weak(ptr %p, i32 %n) {
  %m = shl i32 %n, 1
  %r = cmpxchg weak ptr %p, i32 0, i32 %m acq_rel monotonic
  %ok = extractvalue {i32, i1} %r, 1
  ret i1 %ok
}

define i32 @src_division_passes_volatile_load(ptr %p, i32 noundef %n) {
  %v = load volatile i32, ptr %p
  %r = udiv i32 1, %n
  ret i32 %r
}

define i32 @tgt_division_passes_volatile_load(ptr %p, i32 noundef %n) {
  %r = udiv i32 1, %n
  %v = load volatile i32, ptr %p
  ret i32 %r
}

@data = global float 0.0
@flag = global i32 0
declare void @work()
