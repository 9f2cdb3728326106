; The outer counter is widened, so the store of the inner loop has its address spelt anew.
; MISS: store double %17, => store double %12,
define void @src(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.lr.ph18, label %._crit_edge19
.lr.ph18:
  %7 = icmp sgt i32 %1, 0
  br label %8
._crit_edge19.loopexit:
  br label %._crit_edge19
._crit_edge19:
  ret void
8:
  %.01416 = phi i32 [ 0, %.lr.ph18 ], [ %12, %._crit_edge ]
  %9 = zext nneg i32 %.01416 to i64
  %10 = getelementptr inbounds nuw double, ptr %4, i64 %9
  store double 0.000000e+00, ptr %10, align 8
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %11 = getelementptr inbounds nuw [100 x double], ptr %2, i64 %9
  %.promoted = load double, ptr %10, align 8
  %wide.trip.count = zext i32 %1 to i64
  br label %14
._crit_edge.loopexit:
  br label %._crit_edge
._crit_edge:
  %12 = add nuw nsw i32 %.01416, 1
  %13 = icmp slt i32 %12, %0
  br i1 %13, label %8, label %._crit_edge19.loopexit
14:
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %14 ]
  %15 = phi double [ %.promoted, %.lr.ph ], [ %20, %14 ]
  %16 = getelementptr inbounds nuw double, ptr %11, i64 %indvars.iv
  %17 = load double, ptr %16, align 8
  %18 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv
  %19 = load double, ptr %18, align 8
  %20 = call double @llvm.fmuladd.f64(double %17, double %19, double %15)
  store double %20, ptr %10, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond = icmp ne i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond, label %14, label %._crit_edge.loopexit
}

define void @tgt(i32 noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3, ptr noundef %4) {
  %6 = icmp sgt i32 %0, 0
  br i1 %6, label %.lr.ph18, label %._crit_edge19
.lr.ph18:
  %7 = icmp sgt i32 %1, 0
  %wide.trip.count24 = zext i32 %0 to i64
  br label %8
._crit_edge19.loopexit:
  br label %._crit_edge19
._crit_edge19:
  ret void
8:
  %indvars.iv21 = phi i64 [ 0, %.lr.ph18 ], [ %indvars.iv.next22, %._crit_edge ]
  %9 = getelementptr inbounds nuw double, ptr %4, i64 %indvars.iv21
  store double 0.000000e+00, ptr %9, align 8
  br i1 %7, label %.lr.ph, label %._crit_edge
.lr.ph:
  %10 = getelementptr inbounds nuw [100 x double], ptr %2, i64 %indvars.iv21
  %.promoted = load double, ptr %9, align 8
  %wide.trip.count = zext i32 %1 to i64
  br label %11
._crit_edge.loopexit:
  br label %._crit_edge
._crit_edge:
  %indvars.iv.next22 = add nuw nsw i64 %indvars.iv21, 1
  %exitcond25 = icmp ne i64 %indvars.iv.next22, %wide.trip.count24
  br i1 %exitcond25, label %8, label %._crit_edge19.loopexit
11:
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %11 ]
  %12 = phi double [ %.promoted, %.lr.ph ], [ %17, %11 ]
  %13 = getelementptr inbounds nuw double, ptr %10, i64 %indvars.iv
  %14 = load double, ptr %13, align 8
  %15 = getelementptr inbounds nuw double, ptr %3, i64 %indvars.iv
  %16 = load double, ptr %15, align 8
  %17 = call double @llvm.fmuladd.f64(double %14, double %16, double %12)
  store double %17, ptr %9, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond = icmp ne i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond, label %11, label %._crit_edge.loopexit
}
