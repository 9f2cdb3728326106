; EXPECT: valid
; WHY: What a dead local holds does not matter.

declare void @take(ptr)

define void @src(float %x) {
  %t = alloca float
  call void @llvm.lifetime.start.p0(ptr %t)
  call void @take(ptr %t)
  store float %x, ptr %t
  call void @llvm.lifetime.end.p0(ptr %t)
  call void @take(ptr null)
  ret void
}

define void @tgt(float %x) {
  %t = alloca float
  call void @llvm.lifetime.start.p0(ptr %t)
  call void @take(ptr %t)
  call void @llvm.lifetime.end.p0(ptr %t)
  call void @take(ptr null)
  ret void
}
