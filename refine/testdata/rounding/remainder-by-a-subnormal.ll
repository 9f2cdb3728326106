; EXPECT: invalid
; KIND: value
; WHY: The remainder of a large value by a subnormal need not be zero.

define half @src(float noundef %a, float noundef %b) {
  %s = fadd float %a, %b
  %d = fsub float %a, %b
  %c1 = fcmp oeq float %s, 1234567.0
  %c2 = fcmp oeq float %d, 345679.0
  %c = and i1 %c1, %c2
  %x = select i1 %c, half 0xH7BFF, half 0xH0000
  %r = frem half %x, 0xH00CC
  ret half %r
}

define half @tgt(float noundef %a, float noundef %b) {
  ret half 0xH0000
}
