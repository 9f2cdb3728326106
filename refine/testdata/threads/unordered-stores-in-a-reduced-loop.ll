; EXPECT: valid
; WHY: Other threads see the same values, through an address that is computed in another way.

define void @src(ptr %p, double %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %at = getelementptr inbounds double, ptr %p, i64 %wide
  %old = load atomic double, ptr %at unordered, align 8
  %new = fmul double %old, %x
  store atomic double %new, ptr %at unordered, align 8
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr %p, double %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %p, %entry ], [ %after, %loop ]
  %after = getelementptr double, ptr %at, i64 1
  %old = load atomic double, ptr %at unordered, align 8
  %new = fmul double %old, %x
  store atomic double %new, ptr %at unordered, align 8
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
