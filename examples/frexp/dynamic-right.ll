; EXPECT: valid
; WHY: Without subnormal operands, the mode at run time makes no difference.

define half @src(half nofpclass(zero sub) %value) "denormal-fp-math"="dynamic,dynamic" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

define nofpclass(zero sub) half @tgt(half nofpclass(zero sub) %value) "denormal-fp-math"="dynamic,dynamic" {
  %split = call { half, i32 } @llvm.frexp.f16.i32(half %value)
  %mantissa = extractvalue { half, i32 } %split, 0
  ret half %mantissa
}

declare { half, i32 } @llvm.frexp.f16.i32(half)
