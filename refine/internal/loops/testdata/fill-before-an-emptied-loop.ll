; The loop that memset replaces is still there, and only counts.
; MISS: i8 0, => i8 1,
; MISS: %bytes = shl i64 %count, 3 => %all = shl i64 %count, 3 | %bytes = add i64 %all, 8
; MISS: %bytes = shl i64 %count, 3 => %all = shl i64 %count, 3 | %bytes = sub i64 %all, 8
; MISS: %bytes = shl i64 %count, 3 => %all = shl i64 %count, 3 | %bytes = and i64 %all, 1048575
; MISS: %more = icmp slt i32 %next, %n => %more = icmp ne i32 %next, 0
; MISS: %wide = zext nneg i32 %i to i64 => %wide = zext nneg i32 %i to i64 | %q = getelementptr double, ptr %x, i64 %wide | store double 1.0, ptr %q
define void @src(i32 noundef %n, ptr %x) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext nneg i32 %i to i64
  %p = getelementptr inbounds double, ptr %x, i64 %wide
  store double 0.0, ptr %p, align 8
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i32 noundef %n, ptr %x) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %fill, label %exit
fill:
  %count = zext i32 %n to i64
  %bytes = shl i64 %count, 3
  call void @llvm.memset.p0.i64(ptr align 8 %x, i8 0, i64 %bytes, i1 false)
  br label %loop
loop:
  %i = phi i32 [ 0, %fill ], [ %next, %loop ]
  %wide = zext nneg i32 %i to i64
  %p = getelementptr inbounds double, ptr %x, i64 %wide
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
