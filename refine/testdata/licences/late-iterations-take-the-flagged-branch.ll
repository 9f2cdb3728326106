; EXPECT: unknown
; REASON: may stand for
; WHY: Iterations 6 to 9 now double with reassoc.

define void @src(i64 %l, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %big = icmp ugt i64 %i, 5
  br i1 %big, label %a1, label %b1
a1:
  %h = sitofp i64 %i to double
  %h1 = fmul nnan double %h, 2.0
  store double %h1, ptr %q
  br label %c1
b1:
  %k = sitofp i64 %i to double
  %k1 = fadd nnan reassoc double %k, %k
  store double %k1, ptr %q
  br label %c1
c1:
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}

define void @tgt(i64 %l, ptr %q) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  %big = icmp ugt i64 %i, 9
  br i1 %big, label %a1, label %b1
a1:
  %h = sitofp i64 %i to double
  %h1 = fmul nnan double %h, 2.0
  store double %h1, ptr %q
  br label %c1
b1:
  %k = sitofp i64 %i to double
  %k1 = fadd nnan reassoc double %k, %k
  store double %k1, ptr %q
  br label %c1
c1:
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  ret void
}
