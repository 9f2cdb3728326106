; EXPECT: unknown
; REASON: acts on the same values
; WHY: The licence for one product says nothing of which remainder is the strict one.

define i64 @src_remainder(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %a1, 5.0
  store double %a2, ptr @G
  %u = frem double %y, %z
  %t = frem reassoc double %y, %z
  %k = icmp eq i64 %l, 7
  %i = fptosi double %u to i64
  %j = fptosi double %t to i64
  %r = select i1 %k, i64 %i, i64 %j
  ret i64 %r
}

define i64 @tgt_remainder(double %x, double %y, double %z, i64 %l) {
  %a1 = fmul reassoc nsz double %x, 3.0
  %a2 = fmul reassoc nsz double %x, 15.0
  store double %a2, ptr @G
  %u = frem double %y, %z
  %t = frem reassoc double %y, %z
  %k = icmp eq i64 %l, 8
  %i = fptosi double %u to i64
  %j = fptosi double %t to i64
  %r = select i1 %k, i64 %i, i64 %j
  ret i64 %r
}

@G = global ptr null
