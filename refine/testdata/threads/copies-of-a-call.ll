; EXPECT: unknown
; REASON: noduplicate | nomerge
; WHY: These attributes forbid a change that no run shows.

define i32 @src_repeated(i32 %n) convergent {
  %r = call i32 @ndp(i32 %n)
  %t = add i32 %r, %r
  ret i32 %t
}

define i32 @tgt_repeated(i32 %n) convergent {
  %r = call i32 @ndp(i32 %n)
  %s = call i32 @ndp(i32 %n)
  %t = add i32 %r, %s
  ret i32 %t
}

define i32 @src_defined_callee(i1 noundef %c) convergent {
  call void @o()
  ret i32 0
}

define i32 @tgt_defined_callee(i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  call void @o()
  ret i32 0
B:
  call void @o()
  ret i32 0
}

define i32 @src_merged(i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  call void @nm()
  ret i32 0
B:
  call void @nm()
  ret i32 0
}

define i32 @tgt_merged(i1 noundef %c) convergent {
  call void @nm()
  ret i32 0
}

define i32 @src_trap_loses_it() convergent {
  call void @llvm.ubsantrap(i8 1) nomerge
  unreachable
}

define i32 @tgt_trap_loses_it() convergent {
  call void @llvm.ubsantrap(i8 1)
  unreachable
}

declare i32 @ndp(i32) noduplicate memory(none) nounwind willreturn
declare void @nm() nomerge
declare void @llvm.ubsantrap(i8)
define void @o() noduplicate {
  call void @u()
  ret void
}
declare void @u()
