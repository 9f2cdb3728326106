; EXPECT: unknown
; REASON: thread
; WHY: A thread that is not active has not computed the value.

define i32 @src_sunk(i32 %n, i1 noundef %c) convergent {
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %n, i32 5)
  br i1 %c, label %A, label %B
A:
  ret i32 %r
B:
  ret i32 0
}

define i32 @tgt_sunk(i32 %n, i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %n, i32 5)
  ret i32 %r
B:
  ret i32 0
}

define i32 @src_new_read(i32 %n, i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  ret i32 %u
B:
  ret i32 0
}

define i32 @tgt_new_read(i32 %n, i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %u, i32 5)
  ret i32 %r
B:
  ret i32 0
}

declare i32 @llvm.amdgcn.readlane.i32(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
