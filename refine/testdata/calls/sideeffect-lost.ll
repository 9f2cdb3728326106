; EXPECT: unsupported
; REASON: llvm.sideeffect in a loop
; WHY: Without it, a loop that must progress may not run for ever.

define void @src_sideeffect_drop() mustprogress {
e:
  br label %l
l:
  call void @llvm.sideeffect()
  br label %l
}

define void @tgt_sideeffect_drop() mustprogress {
e:
  br label %l
l:
  br label %l
}

define void @src_hoisted() mustprogress {
entry:
  br label %loop
loop:
  call void @llvm.sideeffect()
  br label %loop
}

define void @tgt_hoisted() mustprogress {
entry:
  call void @llvm.sideeffect()
  br label %loop
loop:
  br label %loop
}

declare void @llvm.sideeffect()
