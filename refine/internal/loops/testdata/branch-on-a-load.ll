; The source branches on what it loads, so that is not poison at the widened address either.
; MISS: %5 = fcmp ogt float %4, => %early = load float, ptr @C | %5 = fcmp ogt float %early,
@B = global [4000 x float] zeroinitializer, align 16
@C = global [4000 x float] zeroinitializer, align 16
@A = global [4000 x float] zeroinitializer, align 16
define void @src() {
  br label %2
1:
  ret void
2:
  %.07 = phi i32 [ 0, %0 ], [ %14, %13 ]
  %3 = zext nneg i32 %.07 to i64
  %4 = getelementptr inbounds nuw float, ptr @B, i64 %3
  %5 = load float, ptr %4, align 4
  %6 = fcmp ogt float %5, 0.000000e+00
  br i1 %6, label %7, label %13
7:
  %8 = getelementptr inbounds nuw float, ptr @C, i64 %3
  %9 = load float, ptr %8, align 4
  %10 = getelementptr inbounds nuw float, ptr @A, i64 %3
  %11 = load float, ptr %10, align 4
  %12 = call float @llvm.fmuladd.f32(float %5, float %9, float %11)
  store float %12, ptr %10, align 4
  br label %13
13:
  %14 = add nuw nsw i32 %.07, 1
  %15 = icmp samesign ult i32 %.07, 3999
  br i1 %15, label %2, label %1
}

define void @tgt() {
  br label %2
1:
  ret void
2:
  %indvars.iv = phi i64 [ 0, %0 ], [ %indvars.iv.next, %12 ]
  %3 = getelementptr inbounds nuw float, ptr @B, i64 %indvars.iv
  %4 = load float, ptr %3, align 4
  %5 = fcmp ogt float %4, 0.000000e+00
  br i1 %5, label %6, label %12
6:
  %7 = getelementptr inbounds nuw float, ptr @C, i64 %indvars.iv
  %8 = load float, ptr %7, align 4
  %9 = getelementptr inbounds nuw float, ptr @A, i64 %indvars.iv
  %10 = load float, ptr %9, align 4
  %11 = call float @llvm.fmuladd.f32(float %4, float %8, float %10)
  store float %11, ptr %9, align 4
  br label %12
12:
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond = icmp ne i64 %indvars.iv.next, 4000
  br i1 %exitcond, label %2, label %1
}
