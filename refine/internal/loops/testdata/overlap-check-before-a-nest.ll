; One check for overlap covers all rows. It relies on the last element of the last row being in bounds.
; MISS: %conflict.rdx = or i1 => %conflict.rdx = and i1
define void @src(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.preheader.lr.ph, label %._crit_edge18
.preheader.lr.ph:
  %7 = icmp sgt i32 %1, 0
  %wide.trip.count23 = zext nneg i32 %0 to i64
  %wide.trip.count = zext nneg i32 %1 to i64
  br label %.preheader
.preheader:
  %indvars.iv20 = phi i64 [ 0, %.preheader.lr.ph ], [ %indvars.iv.next21, %._crit_edge ]
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %8 = getelementptr inbounds nuw [410 x double], ptr %2, i64 %indvars.iv20
  %9 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv20
  br label %10
._crit_edge18.loopexit:
  br label %._crit_edge18
._crit_edge18:
  ret void
._crit_edge.loopexit:
  br label %._crit_edge
._crit_edge:
  %indvars.iv.next21 = add nuw nsw i64 %indvars.iv20, 1
  %exitcond24.not = icmp eq i64 %indvars.iv.next21, %wide.trip.count23
  br i1 %exitcond24.not, label %._crit_edge18.loopexit, label %.preheader
10:
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %10 ]
  %11 = getelementptr inbounds nuw double, ptr %8, i64 %indvars.iv
  %12 = load double, ptr %11, align 8
  %13 = load double, ptr %9, align 8
  %14 = getelementptr inbounds nuw double, ptr %4, i64 %indvars.iv
  %15 = load double, ptr %14, align 8
  %16 = call double @llvm.fmuladd.f64(double %13, double %15, double %12)
  store double %16, ptr %11, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %._crit_edge.loopexit, label %10
}

define void @tgt(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.preheader.lr.ph, label %._crit_edge18
.preheader.lr.ph:
  %7 = icmp sgt i32 %1, 0
  %wide.trip.count23 = zext nneg i32 %0 to i64
  %wide.trip.count = zext i32 %1 to i64
  %8 = mul nuw nsw i64 %wide.trip.count23, 3280
  %9 = shl nuw nsw i64 %wide.trip.count, 3
  %10 = add i64 %8, %9
  %11 = add i64 %10, -3280
  %scevgep = getelementptr i8, ptr %2, i64 %11
  %12 = shl nuw nsw i64 %wide.trip.count23, 3
  %scevgep26 = getelementptr i8, ptr %3, i64 %12
  %scevgep27 = getelementptr i8, ptr %4, i64 %9
  br label %.preheader
.preheader:
  %indvars.iv20 = phi i64 [ 0, %.preheader.lr.ph ], [ %indvars.iv.next21, %._crit_edge ]
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %13 = getelementptr inbounds nuw [410 x double], ptr %2, i64 %indvars.iv20
  %14 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv20
  %min.iters.check = icmp ult i64 %wide.trip.count, 4
  br i1 %min.iters.check, label %scalar.ph, label %vector.memcheck
vector.memcheck:
  %bound0 = icmp ult ptr %2, %scevgep26
  %bound1 = icmp ult ptr %3, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  %bound028 = icmp ult ptr %2, %scevgep27
  %bound129 = icmp ult ptr %4, %scevgep
  %found.conflict30 = and i1 %bound028, %bound129
  %conflict.rdx = or i1 %found.conflict, %found.conflict30
  br i1 %conflict.rdx, label %scalar.ph, label %vector.ph
vector.ph:
  %n.mod.vf = urem i64 %wide.trip.count, 4
  %n.vec = sub i64 %wide.trip.count, %n.mod.vf
  %15 = load double, ptr %14, align 8
  %broadcast.splatinsert = insertelement <2 x double> poison, double %15, i64 0
  %broadcast.splat = shufflevector <2 x double> %broadcast.splatinsert, <2 x double> poison, <2 x i32> zeroinitializer
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %16 = getelementptr inbounds nuw double, ptr %13, i64 %index
  %17 = getelementptr inbounds nuw double, ptr %16, i64 2
  %wide.load = load <2 x double>, ptr %16, align 8
  %wide.load31 = load <2 x double>, ptr %17, align 8
  %18 = getelementptr inbounds nuw double, ptr %4, i64 %index
  %19 = getelementptr inbounds nuw double, ptr %18, i64 2
  %wide.load32 = load <2 x double>, ptr %18, align 8
  %wide.load33 = load <2 x double>, ptr %19, align 8
  %20 = call <2 x double> @llvm.fmuladd.v2f64(<2 x double> %broadcast.splat, <2 x double> %wide.load32, <2 x double> %wide.load)
  %21 = call <2 x double> @llvm.fmuladd.v2f64(<2 x double> %broadcast.splat, <2 x double> %wide.load33, <2 x double> %wide.load31)
  store <2 x double> %20, ptr %16, align 8
  store <2 x double> %21, ptr %17, align 8
  %index.next = add nuw i64 %index, 4
  %22 = icmp eq i64 %index.next, %n.vec
  br i1 %22, label %middle.block, label %vector.body
middle.block:
  %cmp.n = icmp eq i64 %wide.trip.count, %n.vec
  br i1 %cmp.n, label %._crit_edge.loopexit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %.lr.ph ], [ 0, %vector.memcheck ]
  br label %23
._crit_edge18.loopexit:
  br label %._crit_edge18
._crit_edge18:
  ret void
._crit_edge.loopexit:
  br label %._crit_edge
._crit_edge:
  %indvars.iv.next21 = add nuw nsw i64 %indvars.iv20, 1
  %exitcond24.not = icmp eq i64 %indvars.iv.next21, %wide.trip.count23
  br i1 %exitcond24.not, label %._crit_edge18.loopexit, label %.preheader
23:
  %indvars.iv = phi i64 [ %bc.resume.val, %scalar.ph ], [ %indvars.iv.next, %23 ]
  %24 = getelementptr inbounds nuw double, ptr %13, i64 %indvars.iv
  %25 = load double, ptr %24, align 8
  %26 = load double, ptr %14, align 8
  %27 = getelementptr inbounds nuw double, ptr %4, i64 %indvars.iv
  %28 = load double, ptr %27, align 8
  %29 = call double @llvm.fmuladd.f64(double %26, double %28, double %25)
  store double %29, ptr %24, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %._crit_edge.loopexit, label %23
}
