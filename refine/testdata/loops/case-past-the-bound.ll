; EXPECT: unknown
; REASON: no run takes some case
; WHY: The sides differ at iteration 300, for -0.

define void @src_switch(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %la]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  switch i32 %i, label %bb [ i32 300, label %la ]
bb:
  br label %la
la:
  %d = phi float [ 0.0, %h], [1.0, %bb]
  %r = fadd float %e1, %d
  store float %r, ptr %g
  %j = add nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_switch(i32 %n, ptr %p) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %la]
  %g = getelementptr float, ptr %p, i32 %i
  %e1 = load float, ptr %g
  switch i32 %i, label %bb [ i32 300, label %la ]
bb:
  br label %la
la:
  %d = phi float [ -0.0, %h], [1.0, %bb]
  %r = fadd float %e1, %d
  store float %r, ptr %g
  %j = add nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}
