; EXPECT: invalid
; KIND: value
; WHY: Each result is off by less than 2^-102 of it, and no library rounds it.

define ppc_fp128 @src_integer() {
  %r = sitofp i64 9007199254740993 to ppc_fp128
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_integer() {
  ret ppc_fp128 0xM43400000000000003FF0000000000001
}

define ppc_fp128 @src_minimum() {
  %r = call ppc_fp128 @llvm.minnum.ppcf128(ppc_fp128 0xM3FF00000000000003AF0000000000000, ppc_fp128 0xM40000000000000000000000000000000)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_minimum() {
  ret ppc_fp128 0xM3FF00000000000003AF0000000000001
}

define ppc_fp128 @src_whole() {
  %r = call ppc_fp128 @llvm.trunc.ppcf128(ppc_fp128 0xM46F00000000000003FF0000000000000)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_whole() {
  ret ppc_fp128 0xM46F00000000000004000000000000000
}

define ppc_fp128 @src_scaled() {
  %r = call ppc_fp128 @llvm.ldexp.ppcf128.i32(ppc_fp128 0xM3FF00000000000003AF0000000000000, i32 1)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_scaled() {
  ret ppc_fp128 0xM40000000000000003B00000000000001
}

define ppc_fp128 @src_sum() {
  %r = fadd ppc_fp128 0xM3FF00000000000000000000000000000, 0xM37D00000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_sum() {
  ret ppc_fp128 0xM3FF00000000000000000000000000000
}

define i1 @src_sum_compared() {
  %i = fadd ppc_fp128 0xM3FF00000000000000000000000000000, 0xM37D00000000000000000000000000000
  %r = fcmp oeq ppc_fp128 %i, 0xM3FF00000000000000000000000000000
  ret i1 %r
}

define i1 @tgt_sum_compared() {
  ret i1 true
}
