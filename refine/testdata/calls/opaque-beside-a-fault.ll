; EXPECT: invalid
; KIND: value
; WHY: The fault does not depend on the intrinsic.

define float @src_store(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  store float %u, ptr %p
  ret float %x
}

define float @tgt_store(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  store float %u, ptr %p
  ret float 0.0
}

declare float @llvm.made.up(float) memory(none) nounwind willreturn speculatable
declare void @llvm.other.thing(ptr)
