; EXPECT: unknown
; REASON: no steps were found by which the flags of %d lead to the target
; WHY: Regrouped as one product, the difference is never NaN.

define i1 @src_call() {
  %x = call nnan double @get()
  %p = fmul double %x, 5.0
  %d = fsub reassoc nsz double %x, %p
  %r = fcmp ord double %d, 0.0
  ret i1 %r
}

define i1 @tgt_call() {
  %x = call nnan double @get()
  ret i1 true
}

declare double @get()
