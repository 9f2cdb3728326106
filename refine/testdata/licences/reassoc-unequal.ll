; EXPECT: invalid
; KIND: value | poison
; WHY: The two sides differ over the real numbers.

define float @src_next_constant(float %x) {
  %a = fmul fast float %x, 3.0
  %r = fmul fast float %a, 5.0
  ret float %r
}

define float @tgt_next_constant(float %x) {
  %r = fmul fast float %x, 0x402E000020000000
  ret float %r
}

define float @src_badly_rounded(float %x) {
  %a = fdiv fast float %x, 3.0
  %r = fmul fast float %a, 5.0
  ret float %r
}

define float @tgt_badly_rounded(float %x) {
  %r = fmul fast float %x, 0x3FFAAAAC00000000
  ret float %r
}

define float @src_sign(float %x, float %y, float %z) {
  %a = fsub fast float %x, %y
  %r = fsub fast float %a, %z
  ret float %r
}

define float @tgt_sign(float %x, float %y, float %z) {
  %a = fsub fast float %y, %z
  %r = fsub fast float %x, %a
  ret float %r
}

define float @src_tiny_addend(float %x, float %y) {
  %a = fadd fast float %x, 0x3BC0000000000000
  %r = fadd fast float %a, %y
  ret float %r
}

define float @tgt_tiny_addend(float %x, float %y) {
  %r = fadd fast float %x, %y
  ret float %r
}

define float @src_other_atom(float %x, float %y) {
  %s = call float @llvm.maxnum(float %x, float %y)
  %a = fmul fast float %s, 3.0
  %r = fmul fast float %a, 5.0
  ret float %r
}

define float @tgt_other_atom(float %x, float %y) {
  %s = call float @llvm.minnum(float %x, float %y)
  %r = fmul fast float %s, 15.0
  ret float %r
}

define float @src_atom_differs_at_one_point(float %x) {
  %t = fcmp oeq float %x, 7.0
  %s = select i1 %t, float 1.0, float %x
  %a = fmul fast float %s, 3.0
  %r = fmul fast float %a, 5.0
  ret float %r
}

define float @tgt_atom_differs_at_one_point(float %x) {
  %t = fcmp oeq float %x, 7.0
  %s = select i1 %t, float 2.0, float %x
  %r = fmul fast float %s, 15.0
  ret float %r
}

define float @src_other_predicate(float %x, float %y) {
  %a = fmul fast float %x, 3.0
  %b = fmul fast float %a, 5.0
  %t = fcmp olt float %b, %y
  %r = select i1 %t, float 1.0, float 2.0
  ret float %r
}

define float @tgt_other_predicate(float %x, float %y) {
  %b = fmul fast float %x, 15.0
  %t = fcmp ole float %b, %y
  %r = select i1 %t, float 1.0, float 2.0
  ret float %r
}

define float @src_root_of_square(float %x) {
  %a = fmul reassoc nnan nsz float %x, %x
  %r = call reassoc nnan nsz float @llvm.sqrt(float %a)
  ret float %r
}

define float @tgt_root_of_square(float %x) {
  ret float %x
}

define float @src_split_root(float %x, float %y) {
  %a = fmul reassoc nnan float %x, %y
  %r = call reassoc nnan float @llvm.sqrt(float %a)
  ret float %r
}

define float @tgt_split_root(float %x, float %y) {
  %a = call reassoc nnan float @llvm.sqrt(float %x)
  %b = call reassoc nnan float @llvm.sqrt(float %y)
  %r = fmul reassoc nnan float %a, %b
  ret float %r
}

define float @src_exponents_multiplied(float %x, float %y) {
  %a = call reassoc float @llvm.exp2(float %x)
  %b = call reassoc float @llvm.exp2(float %y)
  %r = fmul reassoc float %a, %b
  ret float %r
}

define float @tgt_exponents_multiplied(float %x, float %y) {
  %a = fmul reassoc float %x, %y
  %r = call reassoc float @llvm.exp2(float %a)
  ret float %r
}
