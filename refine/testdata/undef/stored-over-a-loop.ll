; EXPECT: invalid
; KIND: undef
; WHY: The source stores one value, and the target undef.

define void @src(i64 %l, ptr %p) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  store i64 %i, ptr %p
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  %r = freeze i32 undef
  store i32 %r, ptr %p
  ret void
}

define void @tgt(i64 %l, ptr %p) {
  br label %prei
prei:
  br label %loopi
loopi:
  %i = phi i64 [0, %prei], [%i1, %latchi]
  store i64 %i, ptr %p
  br label %latchi
latchi:
  %i1 = add i64 %i, 1
  %morei = icmp ult i64 %i1, %l
  br i1 %morei, label %loopi, label %exiti
exiti:
  store i32 undef, ptr %p
  ret void
}
