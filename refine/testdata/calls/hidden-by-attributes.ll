; EXPECT: unknown
; REASON: only a cleanup | llvm.sideeffect | loses nomerge | loses nocf_check
; WHY: No run shows what these attributes tell the unwinder and later passes.

define void @src_cleanup() personality ptr @pers {
e:
  invoke void @u() to label %n unwind label %l
n:
  ret void
l:
  %x = landingpad {ptr, i32} cleanup
  call void @llvm.trap()
  unreachable
}

define void @tgt_cleanup() nounwind personality ptr @pers {
e:
  invoke void @u() to label %n unwind label %l
n:
  ret void
l:
  %x = landingpad {ptr, i32} cleanup
  call void @llvm.trap()
  unreachable
}

define void @src_side_effect() {
  call void @llvm.sideeffect()
  ret void
}

define void @tgt_side_effect() memory(none) {
  call void @llvm.sideeffect()
  ret void
}

define void @src_nomerge(i1 %c) {
e:
  br i1 %c, label %t, label %o
t:
  call void @u() nomerge
  ret void
o:
  ret void
}

define void @tgt_nomerge(i1 %c) {
e:
  br i1 %c, label %t, label %o
t:
  call void @u()
  ret void
o:
  ret void
}

define void @src_nocf_check(ptr %p) {
  call void %p() nocf_check
  ret void
}

define void @tgt_nocf_check(ptr %p) {
  call void %p()
  ret void
}

declare void @u()
declare i32 @pers(...)
declare void @llvm.trap()
declare void @llvm.sideeffect()
