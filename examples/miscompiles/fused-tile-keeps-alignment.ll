; EXPECT: invalid
; KIND: ub
; WHY: The second tile is loaded with the alignment of the whole matrix.

define void @src(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
  %x = load <2 x double>, ptr %a
  %y = load <1 x double>, ptr %b
  %z = call contract nsz <2 x double> @llvm.matrix.multiply.v2f64.v2f64.v1f64(<2 x double> %x, <1 x double> %y, i32 2, i32 1, i32 1)
  store <2 x double> %z, ptr %c, align 8
  ret void
}

define void @tgt(ptr noalias noundef %a, ptr noalias noundef %b, ptr noalias noundef %c) {
  %1 = getelementptr double, ptr %a, i64 0
  %col.load = load <1 x double>, ptr %1, align 16
  %2 = getelementptr double, ptr %b, i64 0
  %col.load1 = load <1 x double>, ptr %2, align 8
  %block = shufflevector <1 x double> %col.load, <1 x double> poison, <1 x i32> zeroinitializer
  %3 = extractelement <1 x double> %col.load1, i64 0
  %splat.splatinsert = insertelement <1 x double> poison, double %3, i64 0
  %splat.splat = shufflevector <1 x double> %splat.splatinsert, <1 x double> poison, <1 x i32> zeroinitializer
  %4 = fmul nsz contract <1 x double> %block, %splat.splat
  %5 = shufflevector <1 x double> %4, <1 x double> poison, <1 x i32> zeroinitializer
  %6 = shufflevector <1 x double> zeroinitializer, <1 x double> %5, <1 x i32> <i32 1>
  %7 = getelementptr double, ptr %c, i64 0
  store <1 x double> %6, ptr %7, align 8
  %8 = getelementptr double, ptr %a, i64 1
  %col.load2 = load <1 x double>, ptr %8, align 16
  %9 = getelementptr double, ptr %b, i64 0
  %col.load3 = load <1 x double>, ptr %9, align 8
  %block4 = shufflevector <1 x double> %col.load2, <1 x double> poison, <1 x i32> zeroinitializer
  %10 = extractelement <1 x double> %col.load3, i64 0
  %splat.splatinsert5 = insertelement <1 x double> poison, double %10, i64 0
  %splat.splat6 = shufflevector <1 x double> %splat.splatinsert5, <1 x double> poison, <1 x i32> zeroinitializer
  %11 = fmul nsz contract <1 x double> %block4, %splat.splat6
  %12 = shufflevector <1 x double> %11, <1 x double> poison, <1 x i32> zeroinitializer
  %13 = shufflevector <1 x double> zeroinitializer, <1 x double> %12, <1 x i32> <i32 1>
  %14 = getelementptr double, ptr %c, i64 1
  store <1 x double> %13, ptr %14, align 8
  ret void
}
