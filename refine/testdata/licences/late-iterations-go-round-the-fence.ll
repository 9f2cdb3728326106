; EXPECT: unknown
; REASON: may stand for
; WHY: Iterations 6 to 9 now store the product without its fence.

define double @src(double %y, double %z, i64 %l, ptr %p, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %s = phi double [%y, %prei], [%o, %latchi]
  %e = getelementptr double, ptr %p, i64 %i
  %u = load double, ptr %e
  %k = fmul reassoc double %u, %z
  store double %k, ptr %e
  %h = call double @llvm.arithmetic.fence.f64(double %k)
  %big = icmp ugt i64 %i, 5
  br i1 %big, label %a1, label %b1
a1:
  store double %h, ptr %q
  br label %c1
b1:
  store double %k, ptr %q
  br label %c1
c1:
  %o = fadd double %s, 1.0
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret double %o
}

define double @tgt(double %y, double %z, i64 %l, ptr %p, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %s = phi double [%y, %prei], [%o, %latchi]
  %e = getelementptr double, ptr %p, i64 %i
  %u = load double, ptr %e
  %k = fmul reassoc double %u, %z
  store double %k, ptr %e
  %h = call double @llvm.arithmetic.fence.f64(double %k)
  %big = icmp ugt i64 %i, 9
  br i1 %big, label %a1, label %b1
a1:
  store double %h, ptr %q
  br label %c1
b1:
  store double %k, ptr %q
  br label %c1
c1:
  %o = fadd double %s, 1.0
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret double %o
}

declare double @llvm.arithmetic.fence.f64(double)
