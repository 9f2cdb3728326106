; EXPECT: invalid
; KIND: value
; WHY: select passes a NaN bit for bit, but subtracting zero from it may quiet it or change its sign.

define float @src(i1 %apply, float %total, float %discount) {
  %reduced = fsub float %total, %discount
  %result = select i1 %apply, float %reduced, float %total
  ret float %result
}

define float @tgt(i1 %apply, float %total, float %discount) {
  %amount = select i1 %apply, float %discount, float 0.0
  %result = fsub float %total, %amount
  ret float %result
}
