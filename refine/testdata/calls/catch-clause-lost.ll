; EXPECT: unknown
; REASON: loses the clause catch ptr @g
; WHY: A cleanup runs only if some caller catches the exception.

define void @src_lp_dropclause2() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr, i32} cleanup catch ptr @g
  call void @ui(i32 1)
  ret void
}

define void @tgt_lp_dropclause2() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr, i32} cleanup
  call void @ui(i32 1)
  ret void
}

declare void @u()
declare void @ui(i32)
@g = global i32 0
declare i32 @pers(...)
