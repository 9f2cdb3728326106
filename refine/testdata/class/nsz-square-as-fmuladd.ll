; EXPECT: valid
; WHY: Adding either zero to a square gives what the square under nsz may be.

define half @src(half %a, i4 %b) {
  %v3 = fmul nsz half %a, %a
  ret half %v3
}

define half @tgt(half %a, i4 %b) {
  %v2 = call nsz half @llvm.fmuladd.f16(half %a, half %a, half 0xH8000)
  ret half %v2
}
