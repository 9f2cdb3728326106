; EXPECT: unknown
; REASON: may stand for the source's
; WHY: The operation that gains a permission is reached only after seven iterations.

define i32 @src_quotient(float %a, float %b, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  br i1 %late, label %A, label %B
A:
  %r1 = fdiv float %u, %a
  br label %t
B:
  %r2 = fdiv arcp float %u, %b
  br label %t
t:
  %r = phi float [%r1, %A], [%r2, %B]
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @tgt_quotient(float %a, float %b, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  br i1 %late, label %A, label %B
A:
  %r1 = fdiv arcp float %u, %a
  br label %t
B:
  %r2 = fdiv arcp float %u, %b
  br label %t
t:
  %r = phi float [%r1, %A], [%r2, %B]
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @src_merged(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  %r1 = fdiv float %u, %a
  %r2 = fdiv reassoc float %u, %a
  %r = select i1 %late, float %r1, float %r2
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @tgt_merged(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  %r1 = fdiv float %u, %a
  %r2 = fdiv reassoc float %u, %a
  %r = select i1 %late, float %r2, float %r2
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @src_respelled(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  %r1 = fsub float %u, 1.0
  %r2 = fadd contract float %u, %a
  %r = select i1 %late, float %r1, float %r2
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @tgt_respelled(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  %r1 = fadd contract float %u, -1.0
  %r2 = fadd contract float %u, %a
  %r = select i1 %late, float %r1, float %r2
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @src_fence(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  br i1 %late, label %A, label %t
A:
  %r0 = fmul reassoc float %u, %a
  %r3 = call float @llvm.arithmetic.fence.f32(float %r0)
  %r1 = fmul reassoc float %r3, %a
  br label %t
t:
  %r = phi float [%r1, %A], [%u, %h]
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @tgt_fence(float %a, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %late = icmp ugt i64 %i, 6
  br i1 %late, label %A, label %t
A:
  %r0 = fmul reassoc float %u, %a
  %r1 = fmul reassoc float %r0, %a
  br label %t
t:
  %r = phi float [%r1, %A], [%u, %h]
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

declare float @llvm.arithmetic.fence.f32(float)
