; EXPECT: invalid
; KIND: value
; WHY: The factor differs.

define float @src(float %x, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  %a = phi float [ %x, %entry ], [ %c, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %b = phi float [ %a, %outer ], [ %c, %inner ]
  %c = fdiv float %b, 2.0
  %j1 = add i32 %j, 1
  %in = icmp slt i32 %j1, %n
  br i1 %in, label %inner, label %latch
latch:
  %i1 = add i32 %i, 1
  %out = icmp slt i32 %i1, %n
  br i1 %out, label %outer, label %exit
exit:
  ret float %c
}

define float @tgt(float %x, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  %a = phi float [ %x, %entry ], [ %c, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %b = phi float [ %a, %outer ], [ %c, %inner ]
  %c = fmul float %b, 0.25
  %j1 = add i32 %j, 1
  %in = icmp slt i32 %j1, %n
  br i1 %in, label %inner, label %latch
latch:
  %i1 = add i32 %i, 1
  %out = icmp slt i32 %i1, %n
  br i1 %out, label %outer, label %exit
exit:
  ret float %c
}
