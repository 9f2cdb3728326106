; EXPECT: invalid
; KIND: call
; WHY: The target calls the other function.

define double @src_select(double %x, i1 noundef %c) {
  %f = select i1 %c, ptr @a, ptr @b
  %r = call double %f(double %x)
  ret double %r
}

define double @tgt_select(double %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %r = call double @b(double %x)
  ret double %r
e:
  %s = call double @a(double %x)
  ret double %s
}

declare double @a(double)
declare double @b(double)
declare double @sqrt(double)
@table = constant [2 x ptr] [ptr @a, ptr @half]
define double @half(double %x) {
  %r = fmul double %x, 0.5
  ret double %r
}
