; EXPECT: unknown
; REASON: may stand for
; WHY: From the seventh iteration on, %p gets the sum without its fence.

define void @src(double %x, double %y, i64 %l, ptr %p, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %big = icmp ugt i64 %i, 5
  br i1 %big, label %thenbig, label %fibig
thenbig:
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  store double %h, ptr %p
  store double %t, ptr %q
  br label %fibig
fibig:
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}

define void @tgt(double %x, double %y, i64 %l, ptr %p, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %big = icmp ugt i64 %i, 5
  br i1 %big, label %thenbig, label %fibig
thenbig:
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  store double %t, ptr %p
  store double %h, ptr %q
  br label %fibig
fibig:
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}

declare double @llvm.arithmetic.fence.f64(double)
