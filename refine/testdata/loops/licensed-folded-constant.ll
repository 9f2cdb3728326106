; EXPECT: conditional
; WHY: Neither side rounds at 23, yet they differ there, since the folded constant is rounded.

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
  %count = sitofp i32 %n to float
  %a = fadd reassoc nsz float %count, -23.0
  %c = fadd reassoc nsz float %a, 0x3FB99999A0000000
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
  %count = sitofp i32 %n to float
  %c = fadd reassoc nsz float %count, 0xC036E66660000000
  store float %c, ptr %p
  ret float %new
}
