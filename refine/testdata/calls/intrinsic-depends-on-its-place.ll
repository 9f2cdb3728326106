; EXPECT: unknown
; REASON: @llvm.amdgcn.s.barrier | @llvm.returnaddress
; WHY: A barrier is convergent though its declaration is bare, and a callee has its own return address.

define void @src_barrier_dup(i1 noundef %c) {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define void @tgt_barrier_dup(i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  call void @llvm.amdgcn.s.barrier()
  ret void
b:
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define ptr @src_retaddr_inl() {
  %r = call ptr @llvm.returnaddress(i32 0)
  ret ptr %r
}

define ptr @tgt_retaddr_inl() {
  %r = call ptr @k()
  ret ptr %r
}

declare void @llvm.amdgcn.s.barrier()
define ptr @k() {
  %r = call ptr @llvm.returnaddress(i32 0)
  ret ptr %r
}
declare ptr @llvm.returnaddress(i32) memory(none) nounwind willreturn
