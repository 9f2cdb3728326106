; EXPECT: unknown
; REASON: it was not proved that reassoc acts on the same values
; WHY: From the 51st iteration on, only the target reads the flagged product. The text does not show that.

define void @src(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  %both = alloca [2 x float]
  %second = getelementptr float, ptr %both, i64 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %strict = fmul float %x, 3.0
  %loose = fmul reassoc float %x, 3.0
  store float %strict, ptr %both
  store float %loose, ptr %second
  %late = icmp ugt i64 %i, 100
  %index = zext i1 %late to i64
  %from = getelementptr float, ptr %both, i64 %index
  %y = load float, ptr %from
  %z = fcmp ogt float %y, 1.0
  %to = getelementptr inbounds i8, ptr %q, i64 %i
  %byte = zext i1 %z to i8
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  %both = alloca [2 x float]
  %second = getelementptr float, ptr %both, i64 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %strict = fmul float %x, 3.0
  %loose = fmul reassoc float %x, 3.0
  store float %strict, ptr %both
  store float %loose, ptr %second
  %late = icmp ugt i64 %i, 49
  %index = zext i1 %late to i64
  %from = getelementptr float, ptr %both, i64 %index
  %y = load float, ptr %from
  %z = fcmp ogt float %y, 1.0
  %to = getelementptr inbounds i8, ptr %q, i64 %i
  %byte = zext i1 %z to i8
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
