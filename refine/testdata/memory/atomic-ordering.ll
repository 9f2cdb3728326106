; EXPECT: unsupported
; REASON: a change of atomic orderings, which only another thread could judge
; WHY: One thread cannot tell orderings apart.

define float @src(ptr %p) {
  %v = atomicrmw fadd ptr %p, float 1.0 seq_cst
  ret float %v
}

define float @tgt(ptr %p) {
  %v = atomicrmw fadd ptr %p, float 1.0 monotonic
  ret float %v
}
