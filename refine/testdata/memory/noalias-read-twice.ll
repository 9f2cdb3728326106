; EXPECT: unknown
; FLAGS: --disable-poison-input
; REASON: two reads of bytes that noalias does not cover | a load that may be in a race
; WHY: The source does not access the bytes, so they may change.

define i32 @src_na_spec(ptr noalias dereferenceable(4) align 4 %p) {
  call void @u()
  ret i32 0
}

define i32 @tgt_na_spec(ptr noalias dereferenceable(4) align 4 %p) {
  %x = load i32, ptr %p
  call void @u()
  %y = load i32, ptr %p
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @src_na_spec2(ptr noalias dereferenceable(4) align 4 %p) {
  store i32 1, ptr @g
  ret i32 0
}

define i32 @tgt_na_spec2(ptr noalias dereferenceable(4) align 4 %p) {
  %x = load i32, ptr %p
  store i32 1, ptr @g
  %y = load i32, ptr %p
  %r = sub i32 %x, %y
  ret i32 %r
}

declare void @u()
@g = global i32 0
