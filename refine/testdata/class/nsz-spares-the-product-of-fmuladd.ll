; EXPECT: invalid
; KIND: value
; WHY: nsz acts on operands. A product that underflows to +0 stays +0, so the sum is never -0.

define i16 @src(half %a) {
  %v1 = call nsz half @llvm.fmuladd.f16(half %a, half %a, half 0xH0000)
  %v2 = fneg half %v1
  %v6 = bitcast half %v2 to i16
  ret i16 %v6
}

define i16 @tgt(half %a) {
  %v3 = fneg half %a
  %v4 = fneg nsz half 0xH0000
  %v5 = call half @llvm.fmuladd.f16(half %v3, half %a, half %v4)
  %v6 = bitcast half %v5 to i16
  ret i16 %v6
}

