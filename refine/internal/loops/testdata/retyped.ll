; A float that was carried as an integer.
; MISS: [ 0.0, %entry ] => [ -0.0, %entry ]
; MISS: [ %new, %loop ] => [ %x, %loop ]

define i32 @src(float %x, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %bits = phi i32 [ 0, %entry ], [ %newbits, %loop ]
  %old = bitcast i32 %bits to float
  %new = fadd float %old, %x
  %newbits = bitcast float %new to i32
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %bits
}

define i32 @tgt(float %x, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ 0.0, %entry ], [ %new, %loop ]
  %new = fadd float %old, %x
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %bits = bitcast float %old to i32
  ret i32 %bits
}
