; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: A fence bars reassoc even if it has that flag itself.

define void @src(double %y, i64 %l, ptr %p) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %pp = getelementptr double, ptr %p, i64 %i
  %v1 = load double, ptr %pp
  %o = call reassoc double @llvm.arithmetic.fence.f64(double %v1)
  %k = icmp ugt i64 %i, 5
  %t = select i1 %k, double %o, double %v1
  %a = fadd reassoc double %t, %y
  store double %a, ptr %pp
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}

define void @tgt(double %y, i64 %l, ptr %p) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %pp = getelementptr double, ptr %p, i64 %i
  %v1 = load double, ptr %pp
  %o = call reassoc double @llvm.arithmetic.fence.f64(double %v1)
  %k = icmp ugt i64 %i, 6
  %t = select i1 %k, double %o, double %v1
  %a = fadd reassoc double %t, %y
  store double %a, ptr %pp
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}

declare double @llvm.arithmetic.fence.f64(double)
