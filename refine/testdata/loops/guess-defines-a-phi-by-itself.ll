; EXPECT: unknown
; REASON: convergent
; WHY: The target returns the first result and the source the last. Samples suggest a circular guess.

define i32 @src(i32 %n, i32 %m, i1 noundef %c, float %a, ptr %p, ptr %q) convergent {
E:
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  %o = phi i32 [0, %E], [%k, %L]
  %r = call i32 @cv(i32 1)
  %z = icmp eq i32 %i, 0
  %k = select i1 %z, i32 %r, i32 %o
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 %r
}

define i32 @tgt(i32 %n, i32 %m, i1 noundef %c, float %a, ptr %p, ptr %q) convergent {
E:
  br label %L
L:
  %i = phi i32 [0, %E], [%j, %L]
  %o = phi i32 [0, %E], [%k, %L]
  %r = call i32 @cv(i32 1)
  %z = icmp eq i32 %i, 0
  %k = select i1 %z, i32 %r, i32 %o
  %j = add i32 %i, 1
  %d = icmp ult i32 %j, %n
  br i1 %d, label %L, label %X
X:
  ret i32 %k
}

declare i32 @cv(i32) convergent memory(none) nounwind willreturn
