; A strided load, whose gaps are too narrow to hold a store. Its last gap lies before what the remainder reads.
; MISS: %whole = and i64 %fewer, -2 => %whole = and i64 %n, -2
; MISS: <i32 0, i32 2> => <i32 1, i32 3>

define void @src(ptr %y, ptr %x, i32 noundef %count) {
entry:
  %n = zext i32 %count to i64
  %few = icmp ult i64 %n, 3
  br i1 %few, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %x, i64 %i
  %q = getelementptr inbounds float, ptr %y, i64 %i
  %u = load i16, ptr %p, !tbaa !3
  %r = sitofp i16 %u to float
  store float %r, ptr %q, !tbaa !4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr %y, ptr %x, i32 noundef %count) {
entry:
  %n = zext i32 %count to i64
  %few = icmp ult i64 %n, 3
  %fewer = add i64 %n, -1
  %whole = and i64 %fewer, -2
  br i1 %few, label %exit, label %wide
wide:
  %index = phi i64 [ 0, %entry ], [ %on, %wide ]
  %vp = getelementptr inbounds i32, ptr %x, i64 %index
  %vq = getelementptr inbounds float, ptr %y, i64 %index
  %all = load <4 x i16>, ptr %vp, align 2, !tbaa !3
  %v = shufflevector <4 x i16> %all, <4 x i16> poison, <2 x i32> <i32 0, i32 2>
  %w = sitofp <2 x i16> %v to <2 x float>
  store <2 x float> %w, ptr %vq, align 4, !tbaa !4
  %on = add i64 %index, 2
  %full = icmp eq i64 %on, %whole
  br i1 %full, label %loop, label %wide
loop:
  %i = phi i64 [ %whole, %wide ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %x, i64 %i
  %q = getelementptr inbounds float, ptr %y, i64 %i
  %u = load i16, ptr %p, !tbaa !3
  %r = sitofp i16 %u to float
  store float %r, ptr %q, !tbaa !4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!"root"}
!1 = !{!"short", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
