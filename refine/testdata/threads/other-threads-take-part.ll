; EXPECT: unknown
; REASON: the threads that make a convergent call | no longer convergent | the thread in the other half
; WHY: What such a call gives depends on the other threads, and on which of them make it.

define i32 @src_argument(i32 %n) convergent {
  %c = icmp eq i32 %n, 0
  %r = call i32 @k(i32 %n)
  %s = select i1 %c, i32 %r, i32 0
  ret i32 %s
}

define i32 @tgt_argument(i32 %n) convergent {
  %c = icmp eq i32 %n, 0
  %r = call i32 @k(i32 0)
  %s = select i1 %c, i32 %r, i32 0
  ret i32 %s
}

define i32 @src_attribute(i32 %n) convergent {
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  ret i32 %r
}

define i32 @tgt_attribute(i32 %n) {
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  ret i32 %r
}

define i32 @src_branch(i32 %n, i1 noundef %c) convergent {
  %r = call i32 @llvm.amdgcn.permlane64.i32(i32 %n)
  br i1 %c, label %a, label %b
a:
  ret i32 %r
b:
  ret i32 0
}

define i32 @tgt_branch(i32 %n, i1 noundef %c) convergent {
  br i1 %c, label %a, label %b
a:
  %r = call i32 @llvm.amdgcn.permlane64.i32(i32 %n)
  ret i32 %r
b:
  ret i32 0
}

declare i32 @k(i32) convergent memory(none) nounwind willreturn speculatable
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
declare i32 @llvm.amdgcn.permlane64.i32(i32)
