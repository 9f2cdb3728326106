; Without llvm.sideeffect in it, the endless loop is undefined.

define void @src(i1 %c) mustprogress {
  br label %a
a:
  call void @llvm.sideeffect()
  br i1 %c, label %a, label %b
b:
  ret void
}

define void @tgt(i1 %c) mustprogress {
  call void @llvm.sideeffect()
  br label %a
a:
  br i1 %c, label %a, label %b
b:
  ret void
}

declare void @llvm.sideeffect()
