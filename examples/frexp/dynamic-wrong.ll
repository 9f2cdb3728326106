; EXPECT: invalid
; KIND: poison
; WHY: This holds under ieee and preserve-sign, but the mode may be positive-zero.

define half @src(half nofpclass(pzero psub) %value) "denormal-fp-math"="dynamic,dynamic" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

define nofpclass(pzero sub) half @tgt(half nofpclass(pzero psub) %value) "denormal-fp-math"="dynamic,dynamic" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

declare { half, i32 } @llvm.frexp.f16.i32(half)
