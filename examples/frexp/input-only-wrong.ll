; EXPECT: invalid
; KIND: poison
; WHY: The second mode is the one for operands, and it reads a subnormal as zero.

define half @src(half nofpclass(zero) %value) "denormal-fp-math"="ieee,preserve-sign" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

define nofpclass(zero sub) half @tgt(half nofpclass(zero) %value) "denormal-fp-math"="ieee,preserve-sign" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

declare { half, i32 } @llvm.frexp.f16.i32(half)
