; EXPECT: valid
; WHY: A finite factor of at least one keeps the sign, cannot underflow to zero and cannot create a NaN.

define i1 @src(float %v, float %k) {
  %low.ok = fcmp oge float %k, 1.0
  %high.ok = fcmp olt float %k, 0x7FF0000000000000
  %ok = and i1 %low.ok, %high.ok
  call void @llvm.assume(i1 %ok)
  %prod = fmul float %v, %k
  %out = fcmp ogt float %prod, 0.0
  ret i1 %out
}

define i1 @tgt(float %v, float %k) {
  %out = fcmp ogt float %v, 0.0
  ret i1 %out
}

declare void @llvm.assume(i1)
