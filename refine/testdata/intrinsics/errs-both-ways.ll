; EXPECT: unknown
; REASON: minifloat | llvm.stackrestore
; WHY: Where the model may be both too strict and too lenient, neither verdict may be given.

define i8 @src_overflow() {
  %r = call i8 @llvm.convert.to.arbitrary.fp.i8.f32(float 1.0e6, metadata !"Float8E4M3FN", metadata !"round.towardzero", i1 false)
  ret i8 %r
}

define i8 @tgt_overflow() {
  ret i8 0
}

declare ptr @llvm.stacksave.p0() nounwind willreturn
declare void @llvm.stackrestore.p0(ptr) nounwind willreturn

define float @src_freed(float %x) {
  %top = call ptr @llvm.stacksave.p0()
  %p = alloca float
  store float %x, ptr %p
  %r = load float, ptr %p
  call void @llvm.stackrestore.p0(ptr %top)
  ret float %r
}

define float @tgt_freed(float %x) {
  %top = call ptr @llvm.stacksave.p0()
  %p = alloca float
  store float %x, ptr %p
  call void @llvm.stackrestore.p0(ptr %top)
  %r = load float, ptr %p
  ret float %r
}
