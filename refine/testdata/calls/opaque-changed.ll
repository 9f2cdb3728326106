; EXPECT: unknown
; REASON: @llvm.made.up | @llvm.other.thing | inline assembly
; WHY: Only the meaning of the callee could tell.

define float @src_folded(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  ret float %u
}

define float @tgt_folded(float noundef %x, ptr %p) {
  ret float %x
}

define float @src_sign_known(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  %r = call float @llvm.fabs(float %u)
  ret float %r
}

define float @tgt_sign_known(float noundef %x, ptr %p) {
  %u = call float @llvm.made.up(float %x)
  ret float %u
}

define float @src_dropped(float noundef %x, ptr %p) {
  call void @llvm.other.thing(ptr %p)
  ret float %x
}

define float @tgt_dropped(float noundef %x, ptr %p) {
  ret float %x
}

define float @src_other_assembly(float noundef %x, ptr %p) {
  %u = call float asm "frob $0", "=x,0"(float %x) memory(none) nounwind willreturn
  ret float %u
}

define float @tgt_other_assembly(float noundef %x, ptr %p) {
  %u = call float asm "twiddle $0", "=x,0"(float %x) memory(none) nounwind willreturn
  ret float %u
}

define float @src_side_effect_dropped(float noundef %x, ptr %p) {
  %u = call float asm sideeffect "frob $0", "=x,0"(float %x) memory(none) nounwind willreturn
  ret float %x
}

define float @tgt_side_effect_dropped(float noundef %x, ptr %p) {
  ret float %x
}

declare float @llvm.made.up(float) memory(none) nounwind willreturn speculatable
declare void @llvm.other.thing(ptr)
