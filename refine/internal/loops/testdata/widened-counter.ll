; A counter is widened, and an address counts by itself. The counter must not wrap.
; MISS: sext i32 %start => zext i32 %start
; MISS: [ %n, %entry ] => [ %start, %entry ]
; MISS: ptr %p, i64 4 => ptr %p, i64 8

define float @src(ptr %x, i32 noundef %start, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %k = add nsw i32 %i, %start
  %p = getelementptr inbounds float, ptr %x, i32 %k
  %u = load float, ptr %p
  %new = fadd float %sum, %u
  %next = add nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %new
}

define float @tgt(ptr %x, i32 noundef %start, i32 noundef %n) {
entry:
  %wide = sext i32 %start to i64
  %first = getelementptr float, ptr %x, i64 %wide
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %on, %loop ]
  %left = phi i32 [ %n, %entry ], [ %fewer, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %u = load float, ptr %p
  %new = fadd float %sum, %u
  %on = getelementptr i8, ptr %p, i64 4
  %fewer = add i32 %left, -1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %exit, label %loop
exit:
  ret float %new
}
