; EXPECT: invalid
; KIND: value
; WHY: The facts on ppc_fp128 refute each.

define ppc_fp128 @src_third_in_double() {
  %r = fdiv ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_third_in_double() {
  ret ppc_fp128 0xM3FD55555555555550000000000000000
}

define ppc_fp128 @src_floor_of_the_leading_double() {
  %r = call ppc_fp128 @llvm.floor.ppcf128(ppc_fp128 0xM4008000000000000BC30000000000000)
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_floor_of_the_leading_double() {
  ret ppc_fp128 0xM40080000000000000000000000000000
}

define ppc_fp128 @src_plus_zero(ppc_fp128 %x) {
  %r = fadd ppc_fp128 %x, 0xM00000000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt_plus_zero(ppc_fp128 %x) {
  ret ppc_fp128 %x
}

define i1 @src_compare_leading_doubles(ppc_fp128 %x, ppc_fp128 %y) {
  %c = fcmp oeq ppc_fp128 %x, %y
  ret i1 %c
}

define i1 @tgt_compare_leading_doubles(ppc_fp128 %x, ppc_fp128 %y) {
  %a = fptrunc ppc_fp128 %x to double
  %b = fptrunc ppc_fp128 %y to double
  %c = fcmp oeq double %a, %b
  ret i1 %c
}
