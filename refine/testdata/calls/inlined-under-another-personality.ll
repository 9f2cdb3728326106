; EXPECT: unsupported
; REASON: different personalities

define void @src_inl_pers() {
  call void @k()
  ret void
}

define void @tgt_inl_pers() personality ptr @pers2 {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr, i32} cleanup
  call void @ui(i32 1)
  resume {ptr, i32} %l
}

define void @k() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr, i32} cleanup
  call void @ui(i32 1)
  resume {ptr, i32} %l
}
declare i32 @pers2(...)
declare void @u()
declare void @ui(i32)
declare i32 @pers(...)
