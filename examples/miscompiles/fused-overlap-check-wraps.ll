; EXPECT: invalid
; KIND: ub
; WHY: The check for overlap adds to an address with nsw, though an object may lie across the middle of memory.

define void @src(ptr noundef %a, ptr noundef %b, ptr noundef %c) {
  %x = load <1 x double>, ptr %a
  %y = load <1 x double>, ptr %b
  %z = call nsz <1 x double> @llvm.matrix.multiply.v1f64.v1f64.v1f64(<1 x double> %x, <1 x double> %y, i32 1, i32 1, i32 1)
  store <1 x double> %z, ptr %c, align 8
  ret void
}

define void @tgt(ptr noundef %a, ptr noundef %b, ptr noundef %c) {
  %store.begin = ptrtoint ptr %c to i64
  %store.end = add nuw nsw i64 %store.begin, 8
  %load.begin = ptrtoint ptr %a to i64
  %1 = icmp ult i64 %load.begin, %store.end
  br i1 %1, label %alias_cont, label %no_alias
alias_cont:
  %load.end = add nuw nsw i64 %load.begin, 8
  %2 = icmp ult i64 %store.begin, %load.end
  br i1 %2, label %copy, label %no_alias
copy:
  %3 = alloca [1 x double], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 8 %a, i64 8, i1 false)
  br label %no_alias
no_alias:
  %4 = phi ptr [ %a, %0 ], [ %a, %alias_cont ], [ %3, %copy ]
  %store.begin4 = ptrtoint ptr %c to i64
  %store.end5 = add nuw nsw i64 %store.begin4, 8
  %load.begin6 = ptrtoint ptr %b to i64
  %5 = icmp ult i64 %load.begin6, %store.end5
  br i1 %5, label %alias_cont1, label %no_alias3
alias_cont1:
  %load.end7 = add nuw nsw i64 %load.begin6, 8
  %6 = icmp ult i64 %store.begin4, %load.end7
  br i1 %6, label %copy2, label %no_alias3
copy2:
  %7 = alloca [1 x double], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %7, ptr align 8 %b, i64 8, i1 false)
  br label %no_alias3
no_alias3:
  %8 = phi ptr [ %b, %no_alias ], [ %b, %alias_cont1 ], [ %7, %copy2 ]
  %9 = getelementptr double, ptr %4, i64 0
  %col.load = load <1 x double>, ptr %9, align 8
  %10 = getelementptr double, ptr %8, i64 0
  %col.load8 = load <1 x double>, ptr %10, align 8
  %block = shufflevector <1 x double> %col.load, <1 x double> poison, <1 x i32> zeroinitializer
  %11 = extractelement <1 x double> %col.load8, i64 0
  %splat.splatinsert = insertelement <1 x double> poison, double %11, i64 0
  %splat.splat = shufflevector <1 x double> %splat.splatinsert, <1 x double> poison, <1 x i32> zeroinitializer
  %12 = fmul nsz <1 x double> %block, %splat.splat
  %13 = shufflevector <1 x double> %12, <1 x double> poison, <1 x i32> zeroinitializer
  %14 = shufflevector <1 x double> zeroinitializer, <1 x double> %13, <1 x i32> <i32 1>
  %15 = getelementptr double, ptr %c, i64 0
  store <1 x double> %14, ptr %15, align 8
  ret void
}
