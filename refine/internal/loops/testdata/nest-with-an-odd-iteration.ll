; The inner loop is unrolled by two, and the sides leave it on different paths.
; MISS: %xtraiter = and i64 %wide.trip.count, 1 => %xtraiter = and i64 %wide.trip.count, 0
define void @src(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.lr.ph18, label %._crit_edge19
.lr.ph18:
  %7 = icmp sgt i32 %1, 0
  %wide.trip.count24 = zext nneg i32 %0 to i64
  %wide.trip.count = zext nneg i32 %1 to i64
  br label %8
._crit_edge19:
  ret void
8:
  %indvars.iv21 = phi i64 [ 0, %.lr.ph18 ], [ %indvars.iv.next22, %._crit_edge ]
  %9 = getelementptr inbounds nuw double, ptr %4, i64 %indvars.iv21
  store double 0.000000e+00, ptr %9, align 8
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %10 = getelementptr inbounds nuw [100 x double], ptr %2, i64 %indvars.iv21
  br label %11
._crit_edge:
  %indvars.iv.next22 = add nuw nsw i64 %indvars.iv21, 1
  %exitcond25.not = icmp eq i64 %indvars.iv.next22, %wide.trip.count24
  br i1 %exitcond25.not, label %._crit_edge19, label %8
11:
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %11 ]
  %12 = phi double [ 0.000000e+00, %.lr.ph ], [ %17, %11 ]
  %13 = getelementptr inbounds nuw double, ptr %10, i64 %indvars.iv
  %14 = load double, ptr %13, align 8
  %15 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv
  %16 = load double, ptr %15, align 8
  %17 = call double @llvm.fmuladd.f64(double %14, double %16, double %12)
  store double %17, ptr %9, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %._crit_edge, label %11
}

define void @tgt(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.lr.ph18, label %._crit_edge19
.lr.ph18:
  %7 = icmp sgt i32 %1, 0
  %wide.trip.count24 = zext nneg i32 %0 to i64
  %wide.trip.count = zext i32 %1 to i64
  %8 = add nsw i64 %wide.trip.count, -1
  br label %9
._crit_edge19.loopexit:
  br label %._crit_edge19
._crit_edge19:
  ret void
9:
  %indvars.iv21 = phi i64 [ 0, %.lr.ph18 ], [ %indvars.iv.next22, %._crit_edge ]
  %10 = getelementptr inbounds nuw double, ptr %4, i64 %indvars.iv21
  store double 0.000000e+00, ptr %10, align 8
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %11 = getelementptr inbounds nuw [100 x double], ptr %2, i64 %indvars.iv21
  %xtraiter = and i64 %wide.trip.count, 1
  %12 = icmp ult i64 %8, 1
  br i1 %12, label %.epil.preheader, label %.lr.ph.new
.lr.ph.new:
  %unroll_iter = sub i64 %wide.trip.count, %xtraiter
  br label %18
._crit_edge.loopexit.unr-lcssa:
  %indvars.iv.unr = phi i64 [ %indvars.iv.next.1, %18 ]
  %.unr = phi double [ %29, %18 ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %.epil.preheader, label %._crit_edge.loopexit
.epil.preheader:
  %indvars.iv.epil.init = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.unr, %._crit_edge.loopexit.unr-lcssa ]
  %.epil.init = phi double [ 0.000000e+00, %.lr.ph ], [ %.unr, %._crit_edge.loopexit.unr-lcssa ]
  %lcmp.mod27 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod27)
  br label %._crit_edge.loopexit.epilog-lcssa
._crit_edge.loopexit.epilog-lcssa:
  %13 = getelementptr inbounds nuw double, ptr %11, i64 %indvars.iv.epil.init
  %14 = load double, ptr %13, align 8
  %15 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv.epil.init
  %16 = load double, ptr %15, align 8
  %17 = call double @llvm.fmuladd.f64(double %14, double %16, double %.epil.init)
  store double %17, ptr %10, align 8
  br label %._crit_edge.loopexit
._crit_edge.loopexit:
  br label %._crit_edge
._crit_edge:
  %indvars.iv.next22 = add nuw nsw i64 %indvars.iv21, 1
  %exitcond25.not = icmp eq i64 %indvars.iv.next22, %wide.trip.count24
  br i1 %exitcond25.not, label %._crit_edge19.loopexit, label %9
18:
  %indvars.iv = phi i64 [ 0, %.lr.ph.new ], [ %indvars.iv.next.1, %18 ]
  %19 = phi double [ 0.000000e+00, %.lr.ph.new ], [ %29, %18 ]
  %niter = phi i64 [ 0, %.lr.ph.new ], [ %niter.next.1, %18 ]
  %20 = getelementptr inbounds nuw double, ptr %11, i64 %indvars.iv
  %21 = load double, ptr %20, align 8
  %22 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv
  %23 = load double, ptr %22, align 8
  %24 = call double @llvm.fmuladd.f64(double %21, double %23, double %19)
  store double %24, ptr %10, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %25 = getelementptr inbounds nuw double, ptr %11, i64 %indvars.iv.next
  %26 = load double, ptr %25, align 8
  %27 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv.next
  %28 = load double, ptr %27, align 8
  %29 = call double @llvm.fmuladd.f64(double %26, double %28, double %24)
  store double %29, ptr %10, align 8
  %indvars.iv.next.1 = add nuw nsw i64 %indvars.iv, 2
  %niter.next.1 = add i64 %niter, 2
  %niter.ncmp.1 = icmp eq i64 %niter.next.1, %unroll_iter
  br i1 %niter.ncmp.1, label %._crit_edge.loopexit.unr-lcssa, label %18
}
