; EXPECT: unknown
; REASON: the threads that make a convergent call | @llvm.amdgcn.ballot
; WHY: LLVM gives an intrinsic the attributes of its own table.

define i32 @src_sunk(i1 noundef %c) convergent {
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br i1 %c, label %A, label %B
A:
  ret i32 %r
B:
  ret i32 0
}

define i32 @tgt_sunk(i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  ret i32 %r
B:
  ret i32 0
}

declare i32 @llvm.amdgcn.ballot.i32(i1) nounwind readnone willreturn
