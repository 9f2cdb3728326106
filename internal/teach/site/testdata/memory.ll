define void @src(ptr %p, ptr %q) {
  %x = load float, ptr %p
  %half = fdiv float %x, 2.0
  store float %half, ptr %q
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %x = load float, ptr %p
  %half = fmul float %x, 0.5
  store float %half, ptr %q
  ret void
}
