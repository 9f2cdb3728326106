; EXPECT: invalid
; KIND: flags
; WHY: On one path, an operation that does something gets a flag that only the other path had.

define float @src_third(i1 %c, float %x, float %y, float %w) {
  %b = fdiv float %x, 3.0
  %a = fdiv afn float %x, %y
  %s = select nnan i1 %c, float %a, float %b
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_third(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float 3.0
  %s = fdiv afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}

define float @src_plus_one(i1 %c, float %x, float %y, float %w) {
  %b = fadd float %x, 1.0
  %a = fadd afn float %x, %y
  %s = select nnan i1 %c, float %a, float %b
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_plus_one(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float 1.0
  %s = fadd afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}

define float @src_reciprocal(i1 %c, float %x, float %y, float %w) {
  %a = fdiv afn float %y, %x
  %b = fdiv float 1.0, %x
  %s = select i1 %c, float %a, float %b
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_reciprocal(i1 %c, float %x, float %y, float %w) {
  %k = select i1 %c, float %y, float 1.0
  %s = fdiv afn float %k, %x
  %r = fmul float %w, %s
  ret float %r
}

define float @src_chosen(i1 %c, float %x, float %y, float %w) {
  %k = select i1 %c, float %y, float 1.0
  %a = fdiv float %x, %k
  %b = fdiv afn float %w, %y
  call void @use(float %b)
  ret float %a
}

define float @tgt_chosen(i1 %c, float %x, float %y, float %w) {
  %k = select i1 %c, float %y, float 1.0
  %a = fdiv afn float %x, %k
  %b = fdiv afn float %w, %y
  call void @use(float %b)
  ret float %a
}

declare void @use(float)
