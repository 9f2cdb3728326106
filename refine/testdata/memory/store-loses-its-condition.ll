; EXPECT: unknown
; FLAGS: --disable-poison-input
; REASON: a write to bytes that the source leaves alone
; WHY: Another thread may use the bytes that the source passes by.

define void @src_race_loop2(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  %a = getelementptr i8, ptr @A, i64 %i
  %v = load i8, ptr %a
  %z = icmp eq i8 %v, 0
  br i1 %z, label %s, label %t
s:
  store i8 1, ptr %a
  br label %t
t:
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_race_loop2(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  %a = getelementptr i8, ptr @A, i64 %i
  %v = load i8, ptr %a
  %z = icmp eq i8 %v, 0
  %y = zext i1 %z to i8
  %w = or i8 %v, %y
  store i8 %w, ptr %a
  br label %t
t:
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @src_race_licm(i64 %n, i1 %b) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  br i1 %b, label %s, label %t
s:
  %v = load i32, ptr @g
  %k = add i32 %v, 1
  store i32 %k, ptr @g
  br label %t
t:
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_race_licm(i64 %n, i1 %b) {
e:
  %o = load i32, ptr @g
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %t]
  %u = phi i32 [%o, %e], [%w, %t]
  br i1 %b, label %s, label %t
s:
  %k = add i32 %u, 1
  br label %t
t:
  %w = phi i32 [%u, %l], [%k, %s]
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  store i32 %w, ptr @g
  ret void
}

@A = external global [0 x i8]
@g = global i32 0
