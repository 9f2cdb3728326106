; EXPECT: valid
; WHY: Each path makes one call.

declare void @use(float)

define void @src(i1 noundef %c, float %x, float %y) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @use(float %x)
  ret void
b:
  call void @use(float %y)
  ret void
}

define void @tgt(i1 noundef %c, float %x, float %y) {
  %v = select i1 %c, float %x, float %y
  call void @use(float %v)
  ret void
}
