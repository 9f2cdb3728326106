; EXPECT: unsupported
; REASON: a change of atomic orderings, which only another thread could judge
; WHY: One thread cannot tell scopes apart.

define void @src(ptr %p, float %x) {
  store atomic float %x, ptr %p seq_cst, align 4
  ret void
}

define void @tgt(ptr %p, float %x) {
  store atomic float %x, ptr %p syncscope("singlethread") seq_cst, align 4
  ret void
}
