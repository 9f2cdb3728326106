; EXPECT: unknown
; REASON: keeps each fence
; WHY: The licence for one product says nothing of the fence on another.

define i64 @src_swapped(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %a1, 5.0
  store double %a2, ptr @G
  %mm = fmul double %y, %z
  %f = call double @llvm.arithmetic.fence.f64(double %mm)
  %i = fptosi double %mm to i64
  %j = fptosi double %f to i64
  %k = sub i64 %i, %l
  %k2 = xor i64 %j, %l
  %r = mul i64 %k, %k2
  ret i64 %r
}

define i64 @tgt_swapped(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %x, 15.0
  store double %a2, ptr @G
  %mm = fmul double %y, %z
  %f = call double @llvm.arithmetic.fence.f64(double %mm)
  %i = fptosi double %f to i64
  %j = fptosi double %mm to i64
  %k = sub i64 %i, %l
  %k2 = xor i64 %j, %l
  %r = mul i64 %k, %k2
  ret i64 %r
}

define i64 @src_other_condition(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %a1, 5.0
  store double %a2, ptr @G
  %mm = fmul double %y, %z
  %f = call double @llvm.arithmetic.fence.f64(double %mm)
  %k = icmp eq i64 %l, 7
  %i = fptosi double %f to i64
  %j = fptosi double %mm to i64
  %r = select i1 %k, i64 %i, i64 %j
  ret i64 %r
}

define i64 @tgt_other_condition(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %x, 15.0
  store double %a2, ptr @G
  %mm = fmul double %y, %z
  %f = call double @llvm.arithmetic.fence.f64(double %mm)
  %k = icmp eq i64 %l, 8
  %i = fptosi double %f to i64
  %j = fptosi double %mm to i64
  %r = select i1 %k, i64 %i, i64 %j
  ret i64 %r
}

@G = global ptr null
