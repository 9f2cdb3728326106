; EXPECT: unknown
; REASON: loses its filter
; WHY: A cleanup runs only if some caller catches the exception.

define void @src_empty() personality ptr @pers {
e:
  invoke void @u() to label %o unwind label %l
o:
  ret void
l:
  %x = landingpad {ptr,i32} cleanup filter [0 x ptr] zeroinitializer
  call void @ui(i32 1)
  unreachable
}

define void @tgt_empty() personality ptr @pers {
e:
  invoke void @u() to label %o unwind label %l
o:
  ret void
l:
  %x = landingpad {ptr,i32} cleanup
  call void @ui(i32 1)
  unreachable
}

define void @src_other_type(ptr %p) personality ptr @pers {
e:
  invoke void @u() to label %o unwind label %l
o:
  ret void
l:
  %t = landingpad {ptr,i32} cleanup filter [1 x ptr] [ptr @g]
  call void @ui(i32 1)
  ret void
}

define void @tgt_other_type(ptr %p) personality ptr @pers {
e:
  invoke void @u() to label %o unwind label %l
o:
  ret void
l:
  %t = landingpad {ptr,i32} cleanup filter [1 x ptr] [ptr @h]
  call void @ui(i32 1)
  ret void
}

declare void @u()
declare void @ui(i32)
declare i32 @pers(...)
@g = global i32 0
@h = global i32 0
