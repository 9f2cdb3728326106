; EXPECT: invalid
; KIND: value
; WHY: The partial sum is +0, and is no operand for nsz to flip.

define half @src() {
  %r = call nsz half @llvm.vector.reduce.fadd.v2f16(half 1.0, <2 x half> <half -1.0, half 0.0>)
  ret half %r
}

define half @tgt() {
  ret half -0.0
}
