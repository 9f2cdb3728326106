; EXPECT: valid
; WHY: No flag is gained, though the values part the two expressions unevenly.

define float @src_absorbed(float %a, float %b) {
  %s = fmul float %a, 0.0
  %t = fmul reassoc float %s, 5.0
  %r = fadd reassoc float %t, %b
  ret float %r
}

define float @tgt_absorbed(float %a, float %b) {
  %t = fmul reassoc float %a, 0.0
  %r = fadd reassoc float %t, %b
  ret float %r
}

define float @src_select_vanishes(float %a, i1 %c) {
  %s = fadd reassoc float %a, %a
  %t = select i1 %c, float %s, float %s
  %k = fcmp ueq float %t, 0.0
  %d = fmul float %t, 32.0
  %r = select i1 %k, float %d, float %t
  ret float %r
}

define float @tgt_select_vanishes(float %a, i1 %c) {
  %s = fadd reassoc float %a, %a
  ret float %s
}
