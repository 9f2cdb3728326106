; EXPECT: unsupported
; REASON: a comparison of ppc_fp128 constants with a stray trailing double
; WHY: LLVM's folder reads the NaN beside the zero, and nothing says whether it counts.

define i1 @src_nan() {
  %r = fcmp uno ppc_fp128 0xM00000000000000007FF8000000000000, 0xM00000000000000000000000000000000
  ret i1 %r
}

define i1 @tgt_nan() {
  ret i1 true
}
