; EXPECT: valid
; WHY: The fraction is never subnormal, so flushing results alone changes nothing.

define half @src(half nofpclass(zero) %value) "denormal-fp-math"="preserve-sign,ieee" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

define nofpclass(zero sub) half @tgt(half nofpclass(zero) %value) "denormal-fp-math"="preserve-sign,ieee" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

declare { half, i32 } @llvm.frexp.f16.i32(half)
