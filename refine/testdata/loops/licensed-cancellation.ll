; EXPECT: conditional
; WHY: The source gives 0 and the target about 2 on ordinary inputs, yet reassoc leads from one to the other.

define float @src(ptr %p, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %acc, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %a = fadd reassoc nsz nnan ninf float %x, 0x3E10000000000000
  %b = fsub reassoc nsz nnan ninf float %a, %x
  %c = fmul reassoc nsz nnan ninf float %b, 0x41E0000000000000
  store float %c, ptr %p
  ret float %new
}

define float @tgt(ptr %p, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %acc, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  store float 2.0, ptr %p
  ret float %new
}
