; EXPECT: valid
; WHY: One is only read and the other only written.

define void @src(ptr %p, ptr %q) {
  %v = load float, ptr %p
  store float %v, ptr %q
  ret void
}

define void @tgt(ptr readonly captures(none) %p, ptr writeonly captures(none) %q) memory(argmem: readwrite) {
  %v = load float, ptr %p
  store float %v, ptr %q
  ret void
}
