; EXPECT: unknown
; REASON: a write to bytes that the source leaves alone
; WHY: Another thread may have the bytes by then.

define void @src_race_after() {
  store i8 1, ptr @g
  call void @u()
  ret void
}

define void @tgt_race_after() {
  store i8 1, ptr @g
  call void @u()
  %v = load i8, ptr @g
  store i8 %v, ptr @g
  ret void
}

define void @src_race_after2() {
  store i8 1, ptr @g
  fence release
  ret void
}

define void @tgt_race_after2() {
  store i8 1, ptr @g
  fence release
  %v = load i8, ptr @g
  store i8 %v, ptr @g
  ret void
}

define void @src_race_before() {
  fence acquire
  store i8 1, ptr @g
  ret void
}

define void @tgt_race_before() {
  %v = load i8, ptr @g
  store i8 %v, ptr @g
  fence acquire
  store i8 1, ptr @g
  ret void
}

define void @src_race_esc() {
  %a = alloca i8
  call void @up(ptr %a)
  call void @u()
  ret void
}

define void @tgt_race_esc() {
  %a = alloca i8
  call void @up(ptr %a)
  %v = load i8, ptr %a
  store i8 %v, ptr %a
  call void @u()
  ret void
}

declare void @u()
@g = global i32 0
declare void @up(ptr)
