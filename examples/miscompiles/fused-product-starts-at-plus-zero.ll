; EXPECT: invalid
; KIND: memory
; WHY: The tiles add their products to +0, which turns -0 into +0.

define void @src(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
  %x = load <1 x double>, ptr %a
  %y = load <1 x double>, ptr %b
  %z = call  <1 x double> @llvm.matrix.multiply.v1f64.v1f64.v1f64(<1 x double> %x, <1 x double> %y, i32 1, i32 1, i32 1)
  store <1 x double> %z, ptr %c, align 8
  ret void
}

define void @tgt(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
  br label %cols.header
cols.header:
  %cols.iv = phi i64 [ 0, %0 ], [ %cols.step, %cols.latch ]
  br label %cols.body
cols.body:
  br label %rows.header
rows.header:
  %rows.iv = phi i64 [ 0, %cols.body ], [ %rows.step, %rows.latch ]
  br label %rows.body
rows.body:
  br label %inner.header
inner.header:
  %inner.iv = phi i64 [ 0, %rows.body ], [ %inner.step, %inner.latch ]
  %result.vec.0 = phi <1 x double> [ zeroinitializer, %rows.body ], [ %11, %inner.latch ]
  br label %inner.body
inner.body:
  %1 = mul i64 %inner.iv, 1
  %2 = add i64 %1, %rows.iv
  %3 = getelementptr double, ptr %a, i64 %2
  %col.load = load <1 x double>, ptr %3, align 8
  %4 = mul i64 %cols.iv, 1
  %5 = add i64 %4, %inner.iv
  %6 = getelementptr double, ptr %b, i64 %5
  %col.load1 = load <1 x double>, ptr %6, align 8
  %block = shufflevector <1 x double> %result.vec.0, <1 x double> poison, <1 x i32> zeroinitializer
  %block2 = shufflevector <1 x double> %col.load, <1 x double> poison, <1 x i32> zeroinitializer
  %7 = extractelement <1 x double> %col.load1, i64 0
  %splat.splatinsert = insertelement <1 x double> poison, double %7, i64 0
  %splat.splat = shufflevector <1 x double> %splat.splatinsert, <1 x double> poison, <1 x i32> zeroinitializer
  %8 = fmul <1 x double> %block2, %splat.splat
  %9 = fadd <1 x double> %block, %8
  %10 = shufflevector <1 x double> %9, <1 x double> poison, <1 x i32> zeroinitializer
  %11 = shufflevector <1 x double> %result.vec.0, <1 x double> %10, <1 x i32> <i32 1>
  br label %inner.latch
inner.latch:
  %inner.step = add i64 %inner.iv, 1
  %inner.cond = icmp ne i64 %inner.step, 1
  br i1 %inner.cond, label %inner.header, label %rows.latch
rows.latch:
  %rows.step = add i64 %rows.iv, 1
  %rows.cond = icmp ne i64 %rows.step, 1
  %12 = mul i64 %cols.iv, 1
  %13 = add i64 %12, %rows.iv
  %14 = getelementptr double, ptr %c, i64 %13
  store <1 x double> %11, ptr %14, align 8
  br i1 %rows.cond, label %rows.header, label %cols.latch
cols.latch:
  %cols.step = add i64 %cols.iv, 1
  %cols.cond = icmp ne i64 %cols.step, 1
  br i1 %cols.cond, label %cols.header, label %continue
continue:
  ret void
}
