; EXPECT: invalid
; KIND: value
; WHY: Locals that live together lie apart. In the target the second may take the place of the first.
define i1 @src() {
  %a = alloca float
  %b = alloca float
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %same = icmp eq ptr %a, %b
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret i1 %same
}
define i1 @tgt() {
  %a = alloca float
  %b = alloca float
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %same = icmp eq ptr %a, %b
  call void @llvm.lifetime.end.p0(ptr %b)
  ret i1 %same
}
