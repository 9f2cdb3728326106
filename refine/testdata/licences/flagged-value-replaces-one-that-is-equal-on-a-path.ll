; EXPECT: unknown
; REASON: rewrite flags could not be compared
; WHY: Where %x is %z the products are equal, but only one of them may be rewritten.

define void @src(double %x, double %y, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %e = icmp eq i64 %xi, %zi
  %a = fmul reassoc double %x, %y
  %s = fmul double %z, %y
  %a1 = fneg double %a
  %s1 = fneg double %s
  br i1 %e, label %thene, label %fie
thene:
  store double %a1, ptr %p
  store double %s1, ptr @d
  br label %fie
fie:
  ret void
}

define void @tgt(double %x, double %y, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %e = icmp eq i64 %xi, %zi
  %a = fmul reassoc double %x, %y
  %s = fmul double %z, %y
  %a1 = fneg double %a
  %s1 = fneg double %s
  br i1 %e, label %thene, label %fie
thene:
  store double %s1, ptr %p
  store double %a1, ptr @d
  br label %fie
fie:
  ret void
}

@d = global double 0.0
