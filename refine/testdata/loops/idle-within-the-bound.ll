; EXPECT: unknown
; REASON: no run shows all that
; WHY: Each pair differs only past the bound, where an instruction starts to act.

define void @src_errno(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %t = icmp eq i32 %i, 300
  %e2 = select i1 %t, float %e1, float 1.0
  %r = call float @sqrtf(float %e2)
  store float %r, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_errno(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %t = icmp eq i32 %i, 300
  %e2 = select i1 %t, float %e1, float 1.0
  %r = call float @llvm.sqrt.f32(float %e2)
  store float %r, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_shift(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %u = lshr i32 %i, 27
  %t = icmp ne i32 %u, 0
  %r = fadd float %e1, 0.0
  %s = select i1 %t, float %r, float %r
  store float %s, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_shift(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %u = lshr i32 %i, 27
  %t = icmp ne i32 %u, 0
  %r = fadd float %e1, 0.0
  %s = select i1 %t, float %e1, float %r
  store float %s, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_source(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %u = and i32 %i, 255
  %u1 = icmp eq i32 %u, 3
  %u2 = icmp ne i32 %i, 3
  %t = and i1 %u1, %u2
  %r = fadd float %e1, 0.0
  %s = select i1 %t, float %r, float %e1
  %s2 = fmul float %s, 2.0
  store float %s2, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_source(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  %s = fmul float %e1, 1.0
  %s2 = fmul float %s, 2.0
  store float %s2, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_round_trip(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr i32, ptr %p, i32 %i
  %v1 = add i32 %i, 0
  store i32 %v1, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_round_trip(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr i32, ptr %p, i32 %i
  %u = shl i32 %i, 5
  %v1 = lshr i32 %u, 5
  store i32 %v1, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @src_truncation(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr i32, ptr %p, i32 %i
  %v1 = add i32 %i, 0
  store i32 %v1, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_truncation(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %g = getelementptr i32, ptr %p, i32 %i
  %u = trunc i32 %i to i27
  %v1 = zext i27 %u to i32
  store i32 %v1, ptr %g
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define i32 @src_after(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  store i32 %i, ptr %p
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  %t = and i32 %j, -1
  ret i32 %t
}

define i32 @tgt_after(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  store i32 %i, ptr %p
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  %t = and i32 %j, 134217727
  ret i32 %t
}

declare float @sqrtf(float) nounwind willreturn
declare float @llvm.sqrt.f32(float)
