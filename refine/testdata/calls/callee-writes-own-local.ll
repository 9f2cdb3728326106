; EXPECT: invalid
; KIND: value
; WHY: memory(none) lets a callee write its own local, so the source is defined.
define float @inner(float %x) memory(none) {
  %a = alloca float
  %pp = alloca ptr
  store ptr %a, ptr %pp
  %q = load ptr, ptr %pp
  store float %x, ptr %q
  ret float %x
}

define float @src(float %x) {
  %r = call float @inner(float %x)
  ret float %r
}

define float @tgt(float %x) {
  ret float 0.0
}
