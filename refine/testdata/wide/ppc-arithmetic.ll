; EXPECT: conditional
; WHY: Each follows from the facts that are assumed of ppc_fp128.

define ppc_fp128 @src_exact_sum() {
  %r = fadd ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_exact_sum() {
  ret ppc_fp128 0xM40100000000000000000000000000000
}

define ppc_fp128 @src_third() {
  %r = fdiv ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_third() {
  ret ppc_fp128 0xM3FD55555555555553C75555555555556
}

define ppc_fp128 @src_floor_sees_the_trailing_double() {
  %r = call ppc_fp128 @llvm.floor.ppcf128(ppc_fp128 0xM4008000000000000BC30000000000000)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_floor_sees_the_trailing_double() {
  ret ppc_fp128 0xM40000000000000000000000000000000
}

define ppc_fp128 @src_times_one(ppc_fp128 %x) {
  %r = fmul ppc_fp128 %x, 0xM3FF00000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_times_one(ppc_fp128 %x) {
  ret ppc_fp128 %x
}

define double @src_round_trip(double %x) {
  %w = fpext double %x to ppc_fp128
  %r = fptrunc ppc_fp128 %w to double
  ret double %r
}

define double @tgt_round_trip(double %x) {
  ret double %x
}

define i1 @src_compare() {
  %c = fcmp olt ppc_fp128 0xM3FF00000000000000000000000000000, 0xM3FF00000000000003C30000000000000
  ret i1 %c
}

define i1 @tgt_compare() {
  ret i1 true
}
