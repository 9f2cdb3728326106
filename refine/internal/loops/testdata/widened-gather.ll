; The source bounds an index that it loads, and so it does at the widened address.
; MISS: %v = load float, ptr %from => %both = load <2 x float>, ptr %from, align 4 | %v = extractelement <2 x float> %both, i64 0
@places = global [5000 x i32] zeroinitializer
@x = global [5000 x float] zeroinitializer
@y = global [5000 x float] zeroinitializer

define void @src() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext nneg i32 %i to i64
  %place = getelementptr inbounds i32, ptr @places, i64 %wide
  %index = load i32, ptr %place
  %from = getelementptr inbounds float, ptr @x, i32 %index
  %v = load float, ptr %from
  %to = getelementptr inbounds float, ptr @y, i64 %wide
  store float %v, ptr %to
  %next = add nuw nsw i32 %i, 1
  %more = icmp samesign ult i32 %i, 4999
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr inbounds i32, ptr @places, i64 %i
  %index = load i32, ptr %place
  %from = getelementptr inbounds float, ptr @x, i32 %index
  %v = load float, ptr %from
  %to = getelementptr inbounds float, ptr @y, i64 %i
  store float %v, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 5000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
