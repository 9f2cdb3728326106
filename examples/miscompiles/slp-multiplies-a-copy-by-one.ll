; EXPECT: invalid
; KIND: memory
; WHY: A lane that was only copied passes a product with 1, which may change a NaN's bits.

target triple = "x86_64-unknown-linux-gnu"
define void @src(ptr noalias %from, ptr noalias %to) {
  %from1 = getelementptr double, ptr %from, i64 1
  %to1 = getelementptr double, ptr %to, i64 1
  %first = load double, ptr %from
  %second = load double, ptr %from1
  %tripled = fmul double %first, 3.0
  store double %tripled, ptr %to
  store double %second, ptr %to1
  ret void
}

define void @tgt(ptr noalias %from, ptr noalias %to) {
  %1 = load <2 x double>, ptr %from, align 8
  %2 = fmul <2 x double> %1, <double 3.000000e+00, double 1.000000e+00>
  store <2 x double> %2, ptr %to, align 8
  ret void
}
