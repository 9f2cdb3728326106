; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: A rewrite may change a sign, or whether a result is NaN or zero, so the flagged sum cannot stand for the strict one.

define i32 @src_sign(float %a, float %b, i32 %n) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %si = bitcast float %s to i32
  %ui = bitcast float %u to i32
  %s1 = lshr i32 %si, 31
  %u1 = lshr i32 %ui, 31
  %c = icmp ult i32 %n, 5
  %r = select i1 %c, i32 %u1, i32 %s1
  ret i32 %r
}

define i32 @tgt_sign(float %a, float %b, i32 %n) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %si = bitcast float %s to i32
  %ui = bitcast float %u to i32
  %s1 = lshr i32 %si, 31
  %u1 = lshr i32 %ui, 31
  %c = icmp ule i32 %n, 5
  %r = select i1 %c, i32 %u1, i32 %s1
  ret i32 %r
}

define i1 @src_nan(float %a, float %b, i32 %n) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %s1 = fcmp uno float %s, 0.0
  %u1 = fcmp uno float %u, 0.0
  %c = icmp ult i32 %n, 5
  %r = select i1 %c, i1 %u1, i1 %s1
  ret i1 %r
}

define i1 @tgt_nan(float %a, float %b, i32 %n) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %s1 = fcmp uno float %s, 0.0
  %u1 = fcmp uno float %u, 0.0
  %c = icmp ule i32 %n, 5
  %r = select i1 %c, i1 %u1, i1 %s1
  ret i1 %r
}

define i1 @src_only_at_nan(float %a, float %b, ptr %p) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %s1 = fcmp uno float %s, 0.0
  %u1 = fcmp uno float %u, 0.0
  %r = and i1 %s1, %s1
  store i1 %u1, ptr %p
  ret i1 %r
}

define i1 @tgt_only_at_nan(float %a, float %b, ptr %p) {
  %s = fadd float %a, %b
  %u = fadd reassoc float %a, %b
  %s1 = fcmp uno float %s, 0.0
  %u1 = fcmp uno float %u, 0.0
  %r = and i1 %s1, %u1
  store i1 %u1, ptr %p
  ret i1 %r
}

define i1 @src_only_at_zero(float %a, float %b, ptr %p) {
  %s = fadd nsz float %a, %b
  %u = fadd nsz reassoc float %a, %b
  %s1 = fcmp oeq float %s, 0.0
  %u1 = fcmp oeq float %u, 0.0
  %r = and i1 %s1, %s1
  store i1 %u1, ptr %p
  ret i1 %r
}

define i1 @tgt_only_at_zero(float %a, float %b, ptr %p) {
  %s = fadd nsz float %a, %b
  %u = fadd nsz reassoc float %a, %b
  %s1 = fcmp oeq float %s, 0.0
  %u1 = fcmp oeq float %u, 0.0
  %r = and i1 %s1, %u1
  store i1 %u1, ptr %p
  ret i1 %r
}
