; Phis that share their variables must be shown to be equal, and calls must keep their order.
; MISS: [ %b, %latch ] => [ %c, %latch ]
; MISS: [ 1.0, %entry ] => [ 2.0, %entry ]
; MISS: @use(float %a) => @use(float %b)
; MISS: fcmp olt => fcmp ole
; MISS: call void @use(float %a) => call void @use(float %a) | call void @use(float %a)

declare void @use(float)

define void @src(float %x, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %a = phi float [ %x, %entry ], [ %b, %latch ]
  %b = phi float [ 1.0, %entry ], [ %c, %latch ]
  %small = fcmp olt float %a, %b
  br i1 %small, label %call, label %latch
call:
  call void @use(float %a)
  br label %latch
latch:
  %c = fadd float %a, %b
  call void @use(float %c)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(float %x, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %a = phi float [ %x, %entry ], [ %b, %latch ]
  %b = phi float [ 1.0, %entry ], [ %c, %latch ]
  %small = fcmp olt float %a, %b
  br i1 %small, label %call, label %latch
call:
  call void @use(float %a)
  br label %latch
latch:
  %c = fadd float %b, %a
  call void @use(float %c)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
