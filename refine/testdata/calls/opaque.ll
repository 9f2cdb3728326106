; EXPECT: valid
; WHY: What is not modelled stays as it is.

define float @src_intrinsic(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  %r = fmul float %u, 2.0
  ret float %r
}

define float @tgt_intrinsic(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  %r = fadd float %u, %u
  ret float %r
}

define float @src_unused(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  ret float %x
}

define float @tgt_unused(float noundef %x, ptr %p) {
  ret float %x
}

define float @src_effects(float noundef %x, ptr %p) {
  call void @llvm.other.thing(ptr %p)
  %r = fmul float %x, 1.0
  ret float %r
}

define float @tgt_effects(float noundef %x, ptr %p) {
  call void @llvm.other.thing(ptr %p)
  ret float %x
}

define float @src_assembly(float noundef %x, ptr %p) {
  %u = call float asm "frob $0", "=x,0"(float %x) memory(none) nounwind willreturn
  %r = fmul float %u, 1.0
  ret float %r
}

define float @tgt_assembly(float noundef %x, ptr %p) {
  %u = call float asm "frob $0", "=x,0"(float %x) memory(none) nounwind willreturn
  ret float %u
}

declare float @llvm.made.up(float) memory(none) nounwind willreturn speculatable
declare void @llvm.other.thing(ptr)
