; EXPECT: invalid
; KIND: value
; WHY: The top bit of the integer is the sign of the trailing double.

define <2 x i1> @src(<2 x ppc_fp128> %v) {
  %narrow = fptrunc <2 x ppc_fp128> %v to <2 x double>
  %bits = bitcast <2 x double> %narrow to <2 x i64>
  %r = icmp slt <2 x i64> %bits, zeroinitializer
  ret <2 x i1> %r
}

define <2 x i1> @tgt(<2 x ppc_fp128> %v) {
  %1 = bitcast <2 x ppc_fp128> %v to <2 x i128>
  %r = icmp slt <2 x i128> %1, zeroinitializer
  ret <2 x i1> %r
}
