; A vector loop behind a check that two ranges lie apart.
; MISS: %0 = shl i64 %n, 2 => %0 = shl i64 %n, 1
; MISS: %found.conflict = and i1 %bound0, %bound1 => %found.conflict = and i1 %bound0, false
; MISS: icmp ult i64 %n, 8 => icmp ult i64 %n, 3
; MISS: [ %n.vec, %middle.block ] => [ 0, %middle.block ]

define void @src(i64 noundef %n, float noundef %a, ptr noundef readonly captures(none) %x, ptr noundef captures(none) %y) {
entry:
  %cmp8 = icmp sgt i64 %n, 0
  br i1 %cmp8, label %for.body, label %for.cond.cleanup

for.cond.cleanup:
  ret void

for.body:
  %i.09 = phi i64 [ %inc, %for.body ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds nuw float, ptr %x, i64 %i.09
  %0 = load float, ptr %arrayidx, align 4
  %arrayidx1 = getelementptr inbounds nuw float, ptr %y, i64 %i.09
  %1 = load float, ptr %arrayidx1, align 4
  %2 = tail call float @llvm.fmuladd.f32(float %a, float %0, float %1)
  store float %2, ptr %arrayidx1, align 4
  %inc = add nuw nsw i64 %i.09, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body
}

define void @tgt(i64 noundef %n, float noundef %a, ptr noundef readonly captures(none) %x, ptr noundef captures(none) %y) {
entry:
  %cmp8 = icmp sgt i64 %n, 0
  br i1 %cmp8, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:
  %min.iters.check = icmp ult i64 %n, 8
  br i1 %min.iters.check, label %scalar.ph, label %vector.memcheck

vector.memcheck:
  %0 = shl i64 %n, 2
  %scevgep = getelementptr i8, ptr %y, i64 %0
  %scevgep1 = getelementptr i8, ptr %x, i64 %0
  %bound0 = icmp ult ptr %y, %scevgep1
  %bound1 = icmp ult ptr %x, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %scalar.ph, label %vector.ph

vector.ph:
  %n.vec = and i64 %n, 9223372036854775804
  %broadcast.splatinsert = insertelement <4 x float> poison, float %a, i64 0
  %broadcast.splat = shufflevector <4 x float> %broadcast.splatinsert, <4 x float> poison, <4 x i32> zeroinitializer
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %1 = getelementptr inbounds nuw float, ptr %x, i64 %index
  %wide.load = load <4 x float>, ptr %1, align 4, !alias.scope !0
  %2 = getelementptr inbounds nuw float, ptr %y, i64 %index
  %wide.load2 = load <4 x float>, ptr %2, align 4, !alias.scope !1, !noalias !0
  %3 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %broadcast.splat, <4 x float> %wide.load, <4 x float> %wide.load2)
  store <4 x float> %3, ptr %2, align 4, !alias.scope !1, !noalias !0
  %index.next = add nuw i64 %index, 4
  %4 = icmp eq i64 %index.next, %n.vec
  br i1 %4, label %middle.block, label %vector.body

middle.block:
  %cmp.n = icmp eq i64 %n, %n.vec
  br i1 %cmp.n, label %for.cond.cleanup, label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %for.body.preheader ], [ 0, %vector.memcheck ]
  br label %for.body

for.cond.cleanup:
  ret void

for.body:
  %i.09 = phi i64 [ %inc, %for.body ], [ %bc.resume.val, %scalar.ph ]
  %arrayidx = getelementptr inbounds nuw float, ptr %x, i64 %i.09
  %5 = load float, ptr %arrayidx, align 4
  %arrayidx1 = getelementptr inbounds nuw float, ptr %y, i64 %i.09
  %6 = load float, ptr %arrayidx1, align 4
  %7 = tail call float @llvm.fmuladd.f32(float %a, float %5, float %6)
  store float %7, ptr %arrayidx1, align 4
  %inc = add nuw nsw i64 %i.09, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body
}

!0 = !{!2}
!1 = !{!3}
!2 = distinct !{!2, !4}
!3 = distinct !{!3, !4}
!4 = distinct !{!4, !"LVerDomain"}
