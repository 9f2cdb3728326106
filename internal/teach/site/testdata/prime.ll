; 2^127 - 1 is prime, which the verifier cannot show in any time that a test has.
define i1 @src(i64 %x, i64 %y) {
  %a = zext i64 %x to i128
  %b = zext i64 %y to i128
  %product = mul i128 %a, %b
  %r = icmp eq i128 %product, 170141183460469231731687303715884105727
  ret i1 %r
}

define i1 @tgt(i64 %x, i64 %y) {
  ret i1 false
}
