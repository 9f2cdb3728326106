; EXPECT: conditional
; WHY: Each holds over the reals where the source is defined.

define float @src_root_of_square(float %x) {
  %a = fmul fast float %x, %x
  %r = call fast float @llvm.sqrt(float %a)
  ret float %r
}

define float @tgt_root_of_square(float %x) {
  %r = call fast float @llvm.fabs(float %x)
  ret float %r
}

define float @src_square_of_root(float %x) {
  %a = call fast float @llvm.sqrt(float %x)
  %r = fmul fast float %a, %a
  ret float %r
}

define float @tgt_square_of_root(float %x) {
  ret float %x
}

define float @src_root_of_exponential(float %x) {
  %a = call reassoc float @llvm.exp(float %x)
  %r = call reassoc float @llvm.sqrt(float %a)
  ret float %r
}

define float @tgt_root_of_exponential(float %x) {
  %a = fmul reassoc float %x, 0.5
  %r = call reassoc float @llvm.exp(float %a)
  ret float %r
}

define float @src_over_power(float %x, float %y, float %z) {
  %a = call reassoc arcp float @llvm.pow(float %y, float %z)
  %r = fdiv reassoc arcp float %x, %a
  ret float %r
}

define float @tgt_over_power(float %x, float %y, float %z) {
  %a = fneg reassoc arcp float %z
  %b = call reassoc arcp float @llvm.pow(float %y, float %a)
  %r = fmul reassoc arcp float %x, %b
  ret float %r
}

define float @src_logarithm_of_root(float %x) {
  %a = call fast float @llvm.sqrt(float %x)
  %r = call fast float @llvm.log2(float %a)
  ret float %r
}

define float @tgt_logarithm_of_root(float %x) {
  %a = call fast float @llvm.log2(float %x)
  %r = fmul fast float %a, 0.5
  ret float %r
}

define float @src_logarithm_of_power(float %x, float %y) {
  %a = call reassoc float @llvm.pow(float %x, float %y)
  %r = call reassoc float @llvm.log(float %a)
  ret float %r
}

define float @tgt_logarithm_of_power(float %x, float %y) {
  %a = call reassoc float @llvm.log(float %x)
  %r = fmul reassoc float %a, %y
  ret float %r
}

define float @src_power_of_constant(float %x) {
  %r = call afn nnan float @llvm.pow(float 3.0, float %x)
  ret float %r
}

define float @tgt_power_of_constant(float %x) {
  %a = fmul afn nnan float %x, 0x3FF95C01A0000000
  %r = call afn nnan float @llvm.exp2(float %a)
  ret float %r
}

define float @src_power_by_products(float %x) {
  %r = call afn float @llvm.pow(float %x, float 3.0)
  ret float %r
}

define float @tgt_power_by_products(float %x) {
  %a = fmul afn float %x, %x
  %r = fmul afn float %a, %x
  ret float %r
}

define float @src_small_exponents(float %x, i8 %k, i8 %j) {
  %n1 = sext i8 %k to i32
  %n2 = sext i8 %j to i32
  %a = call reassoc float @llvm.ldexp(float %x, i32 %n1)
  %r = call reassoc float @llvm.ldexp(float %a, i32 %n2)
  ret float %r
}

define float @tgt_small_exponents(float %x, i8 %k, i8 %j) {
  %n1 = sext i8 %k to i32
  %n2 = sext i8 %j to i32
  %s = add nsw i32 %n1, %n2
  %r = call reassoc float @llvm.ldexp(float %x, i32 %s)
  ret float %r
}

define float @src_narrower(float %x) {
  %w = fpext float %x to double
  %e = call afn double @llvm.exp(double %w)
  %r = fptrunc double %e to float
  ret float %r
}

define float @tgt_narrower(float %x) {
  %r = call afn float @llvm.exp(float %x)
  ret float %r
}
