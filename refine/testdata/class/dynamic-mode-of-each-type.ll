; EXPECT: unknown
; REASON: has the dynamic denormal mode of
; WHY: AArch64 flushes half by a bit of its own, AMDGPU float, and the x87 never flushes.

define i1 @src_half() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq double 0x0000000000000001, zeroinitializer
  ret i1 %r
}

define i1 @tgt_half() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq half 0xH0001, zeroinitializer
  ret i1 %r
}

define i1 @src_x87() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq double 0x0000000000000001, zeroinitializer
  ret i1 %r
}

define i1 @tgt_x87() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq x86_fp80 0xK00000000000000000001, zeroinitializer
  ret i1 %r
}

define i1 @src_float() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq float 0x36A0000000000000, 0.0
  ret i1 %r
}

define i1 @tgt_float() "denormal-fp-math"="dynamic" {
  %r = fcmp oeq double 0x0000000000000001, 0.0
  ret i1 %r
}
