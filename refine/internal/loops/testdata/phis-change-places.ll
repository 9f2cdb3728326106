; Phis without names come in another order, and a pointer's step moves across its phi.
; MISS: [ 1.0, %entry ] => [ 0.0, %entry ]
; MISS: store float %1, ptr %p => store float %1, ptr %2

define void @src(ptr %x, i32 %n) {
entry:
  store float 0.0, ptr %x
  %second = getelementptr inbounds float, ptr %x, i64 1
  br label %loop
loop:
  %0 = phi i32 [ 1, %entry ], [ %twice, %loop ]
  %1 = phi ptr [ %second, %entry ], [ %p, %loop ]
  %2 = phi float [ 1.0, %entry ], [ %square, %loop ]
  store float %2, ptr %1
  %p = getelementptr inbounds float, ptr %1, i64 1
  %twice = mul i32 %0, 3
  %square = fadd float %2, %2
  %done = icmp eq i32 %0, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr %x, i32 %n) {
entry:
  store float 0.0, ptr %x
  br label %loop
loop:
  %0 = phi i32 [ 1, %entry ], [ %twice, %loop ]
  %1 = phi float [ 1.0, %entry ], [ %square, %loop ]
  %2 = phi ptr [ %x, %entry ], [ %p, %loop ]
  %p = getelementptr float, ptr %2, i64 1
  store float %1, ptr %p
  %twice = mul i32 %0, 3
  %square = fadd float %1, %1
  %done = icmp eq i32 %0, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
