; EXPECT: valid
; WHY: Signs and classes are exact, and a class is the leading double's.

define ppc_fp128 @src_fneg_flips_both() {
  %r = fneg ppc_fp128 0xM3FF00000000000003C30000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_fneg_flips_both() {
  ret ppc_fp128 0xMBFF0000000000000BC30000000000000
}

define ppc_fp128 @src_fabs_of_fneg(ppc_fp128 %x) {
  %n = fneg ppc_fp128 %x
  %r = call ppc_fp128 @llvm.fabs.ppcf128(ppc_fp128 %n)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_fabs_of_fneg(ppc_fp128 %x) {
  %r = call ppc_fp128 @llvm.fabs.ppcf128(ppc_fp128 %x)
  ret ppc_fp128 %r
}

define i1 @src_class() {
  %c = call i1 @llvm.is.fpclass.ppcf128(ppc_fp128 0xM3FF00000000000003C30000000000000, i32 256)
  ret i1 %c
}

define i1 @tgt_class() {
  ret i1 true
}

define ppc_fp128 @src_unused_sum(ppc_fp128 %x) {
  %r = fadd ppc_fp128 %x, %x
  ret ppc_fp128 %x
}

define ppc_fp128 @tgt_unused_sum(ppc_fp128 %x) {
  ret ppc_fp128 %x
}
