; EXPECT: valid
; FLAGS: --disable-poison-input
; WHY: The source writes these bytes too, or is undefined, or has writable.

define void @src_race_ok(ptr %p, i1 %c) {
  store i32 0, ptr %p
  br i1 %c, label %x, label %y
x:
  store i32 1, ptr %p
  br label %y
y:
  ret void
}

define void @tgt_race_ok(ptr %p, i1 %c) {
  store i32 0, ptr %p
  %s = zext i1 %c to i32
  store i32 %s, ptr %p
  ret void
}

define void @src_race_ok2(ptr %p, i1 %c) {
  br i1 %c, label %x, label %y
x:
  store i32 1, ptr %p
  ret void
y:
  unreachable
z:
  ret void
}

define void @tgt_race_ok2(ptr %p, i1 %c) {
  br i1 %c, label %x, label %y
x:
  br label %y
y:
  store i32 1, ptr %p
  ret void
z:
  ret void
}

define void @src_race_ok3(ptr noalias writable dereferenceable(4) align 4 %p, i1 %c) {
  br i1 %c, label %x, label %y
x:
  store i32 1, ptr %p
  br label %y
y:
  ret void
}

define void @tgt_race_ok3(ptr noalias writable dereferenceable(4) align 4 %p, i1 %c) {
  %o = load i32, ptr %p
  %s = select i1 %c, i32 1, i32 %o
  store i32 %s, ptr %p
  ret void
}
