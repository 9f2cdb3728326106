; EXPECT: valid
; WHY: Each iteration of the source makes the store.

define void @src_race_licm_r(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %v = load i32, ptr @g
  %k = add i32 %v, 1
  store i32 %k, ptr @g
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_race_licm_r(i64 %n) {
e:
  %o = load i32, ptr @g
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %u = phi i32 [%o, %e], [%k, %l]
  %k = add i32 %u, 1
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  store i32 %k, ptr @g
  ret void
}

@g = global i32 0
