; EXPECT: invalid
; KIND: undef
; WHY: The memset covers the local only where vscale is 1.

define void @src(i64 %l, ptr %p) {
  %t = alloca <vscale x 4 x i32>
  call void @llvm.memset.p0.i64(ptr %t, i8 0, i64 16, i1 false)
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %k = and i64 %i, 3
  %e = getelementptr i32, ptr %t, i64 %k
  store i32 1, ptr %e
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  %vv = load <vscale x 4 x i32>, ptr %t
  %r = mul <vscale x 4 x i32> %vv, splat (i32 2)
  store <vscale x 4 x i32> %r, ptr %p
  ret void
}

define void @tgt(i64 %l, ptr %p) {
  %t = alloca <vscale x 4 x i32>
  call void @llvm.memset.p0.i64(ptr %t, i8 0, i64 16, i1 false)
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %k = and i64 %i, 3
  %e = getelementptr i32, ptr %t, i64 %k
  store i32 1, ptr %e
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  %vv = load <vscale x 4 x i32>, ptr %t
  %r = add <vscale x 4 x i32> %vv, %vv
  store <vscale x 4 x i32> %r, ptr %p
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
