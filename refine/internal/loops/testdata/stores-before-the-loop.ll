; What is stored before a loop counts, whether the loop writes that object, another, or is passed by.
; MISS: store float 1.0, ptr %x => store float 1.5, ptr %x
; MISS: store float 2.0, ptr %y => store float 2.5, ptr %y
; MISS: [ 4.0, %entry ] => [ 5.0, %entry ]
; MISS: [ 5.0, %loop ] => [ 4.0, %loop ]
; MISS: store float 1.0, ptr %x => %v = select i1 %skip, float 0.0, float 1.0 | store float %v, ptr %x
; MISS: store float 1.0, ptr %x => %v = select i1 %skip, float 1.0, float 0.0 | store float %v, ptr %x
; MISS: [ 1, %entry ] => [ 2, %entry ]

define void @src(ptr noalias %x, ptr noalias %y, i64 noundef %n, i1 noundef %skip) {
entry:
  store float 1.0, ptr %x
  store float 2.0, ptr %y
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  store float 3.0, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %last = phi float [ 4.0, %entry ], [ 5.0, %loop ]
  %z = getelementptr inbounds float, ptr %y, i64 1
  store float %last, ptr %z
  ret void
}

define void @tgt(ptr noalias %x, ptr noalias %y, i64 noundef %n, i1 noundef %skip) {
entry:
  store float 1.0, ptr %x
  store float 2.0, ptr %y
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  store float 3.0, ptr %p
  %next = add i64 1, %i
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %last = phi float [ 4.0, %entry ], [ 5.0, %loop ]
  %z = getelementptr inbounds float, ptr %y, i64 1
  store float %last, ptr %z
  ret void
}
