; A loop that copies between arrays that are apart becomes memcpy.
; MISS: ptr align 4 %y, ptr align 4 %x => ptr align 4 %x, ptr align 4 %y
; MISS: %count, 2 => %count, 3
define float @src(i32 noundef %n, ptr %x, ptr noalias %y) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext nneg i32 %i to i64
  %from = getelementptr inbounds float, ptr %x, i64 %wide
  %v = load float, ptr %from, align 4
  %to = getelementptr inbounds float, ptr %y, i64 %wide
  store float %v, ptr %to, align 4
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %copied = phi float [ 0.0, %entry ], [ 1.0, %loop ]
  ret float %copied
}

define float @tgt(i32 noundef %n, ptr %x, ptr noalias %y) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %copy, label %exit
copy:
  %count = zext i32 %n to i64
  %bytes = shl i64 %count, 2
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %y, ptr align 4 %x, i64 %bytes, i1 false)
  br label %exit
exit:
  %copied = phi float [ 0.0, %entry ], [ 1.0, %copy ]
  ret float %copied
}
