; EXPECT: valid
; WHY: Each operation of the loop has the flags that it had.

define i32 @src_commuted(float %a, float %b, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %r1 = fdiv float %u, %a
  %r = fadd arcp float %r1, %b
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}

define i32 @tgt_commuted(float %a, float %b, i64 %l, ptr %p) {
e:
  br label %h
h:
  %i = phi i64 [0, %e], [%j, %t]
  %g = getelementptr float, ptr %p, i64 %i
  %u = load float, ptr %g
  %r1 = fdiv float %u, %a
  %r = fadd arcp float %b, %r1
  br label %t
t:
  store float %r, ptr %g
  %j = add i64 %i, 1
  %d = icmp ult i64 %j, %l
  br i1 %d, label %h, label %X
X:
  ret i32 0
}
