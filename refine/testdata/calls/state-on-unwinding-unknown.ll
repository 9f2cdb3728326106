; EXPECT: unknown
; REASON: the selector that an exception is resumed with
; WHY: The caller sees errno, the exception flags and the selector after unwinding too.

define void @src_invoke_selector() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %l
}

define void @tgt_invoke_selector() personality ptr @pers {
  invoke void @u() to label %a unwind label %b
a:
  ret void
b:
  %l = landingpad {ptr,i32} cleanup
  %m = insertvalue {ptr,i32} %l, i32 7, 1
  resume {ptr,i32} %m
}

declare void @u()
declare i32 @pers(...)
