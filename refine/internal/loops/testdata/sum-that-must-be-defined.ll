; The source's noundef tells of its own grouping that it is not poison, and so of the target's.
; MISS: <4 x float> %9, %8 => <4 x float> %9, %9

define noundef nofpclass(nan inf) float @src(ptr noundef %0, i32 noundef %1) {
  %3 = icmp sgt i32 %1, 0
  br i1 %3, label %4, label %6
4:
  %5 = zext nneg i32 %1 to i64
  br label %8
6:
  %7 = phi float [ 0.000000e+00, %2 ], [ %13, %8 ]
  ret float %7
8:
  %9 = phi i64 [ 0, %4 ], [ %14, %8 ]
  %10 = phi float [ 0.000000e+00, %4 ], [ %13, %8 ]
  %11 = getelementptr inbounds nuw float, ptr %0, i64 %9
  %12 = load float, ptr %11, align 4
  %13 = fadd fast float %12, %10
  %14 = add nuw nsw i64 %9, 1
  %15 = icmp eq i64 %14, %5
  br i1 %15, label %6, label %8
}

define noundef nofpclass(nan inf) float @tgt(ptr noundef %0, i32 noundef %1) {
  %3 = icmp sgt i32 %1, 0
  br i1 %3, label %4, label %12
4:
  %5 = zext nneg i32 %1 to i64
  %min.iters.check = icmp ult i64 %5, 8
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph
vector.ph:
  %n.mod.vf = urem i64 %5, 8
  %n.vec = sub i64 %5, %n.mod.vf
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <4 x float> [ zeroinitializer, %vector.ph ], [ %8, %vector.body ]
  %vec.phi1 = phi <4 x float> [ zeroinitializer, %vector.ph ], [ %9, %vector.body ]
  %6 = getelementptr inbounds nuw float, ptr %0, i64 %index
  %7 = getelementptr inbounds nuw float, ptr %6, i64 4
  %wide.load = load <4 x float>, ptr %6, align 4
  %wide.load2 = load <4 x float>, ptr %7, align 4
  %8 = fadd fast <4 x float> %wide.load, %vec.phi
  %9 = fadd fast <4 x float> %wide.load2, %vec.phi1
  %index.next = add nuw i64 %index, 8
  %10 = icmp eq i64 %index.next, %n.vec
  br i1 %10, label %middle.block, label %vector.body
middle.block:
  %bin.rdx = fadd fast <4 x float> %9, %8
  %11 = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.000000e+00, <4 x float> %bin.rdx)
  %cmp.n = icmp eq i64 %5, %n.vec
  br i1 %cmp.n, label %.loopexit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %4 ]
  %bc.merge.rdx = phi float [ %11, %middle.block ], [ 0.000000e+00, %4 ]
  br label %14
.loopexit:
  %.lcssa = phi float [ %19, %14 ], [ %11, %middle.block ]
  br label %12
12:
  %13 = phi float [ 0.000000e+00, %2 ], [ %.lcssa, %.loopexit ]
  ret float %13
14:
  %15 = phi i64 [ %bc.resume.val, %scalar.ph ], [ %20, %14 ]
  %16 = phi float [ %bc.merge.rdx, %scalar.ph ], [ %19, %14 ]
  %17 = getelementptr inbounds nuw float, ptr %0, i64 %15
  %18 = load float, ptr %17, align 4
  %19 = fadd fast float %18, %16
  %20 = add nuw nsw i64 %15, 1
  %21 = icmp eq i64 %20, %5
  br i1 %21, label %.loopexit, label %14
}

declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
