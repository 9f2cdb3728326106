; The source carries as an integer what the target carries as a pointer.
; MISS: ptr %p, i64 1 => ptr %p, i64 2
; MISS: inttoptr i64 %first to ptr => inttoptr i64 %n to ptr

define void @src(i64 %first, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi i64 [ %first, %entry ], [ %after, %loop ]
  %p = inttoptr i64 %at to ptr
  store float 1.0, ptr %p
  %q = getelementptr inbounds float, ptr %p, i64 1
  %after = ptrtoint ptr %q to i64
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(i64 %first, i64 %n) {
entry:
  %start = inttoptr i64 %first to ptr
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %start, %entry ], [ %q, %loop ]
  store float 1.0, ptr %p
  %q = getelementptr inbounds float, ptr %p, i64 1
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
