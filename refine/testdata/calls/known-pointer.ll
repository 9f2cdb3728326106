; EXPECT: valid
; WHY: The pointer can only lead to the functions that the target calls.

define double @src_select(double %x, i1 noundef %c) {
  %f = select i1 %c, ptr @a, ptr @b
  %r = call double %f(double %x)
  ret double %r
}

define double @tgt_select(double %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %r = call double @a(double %x)
  ret double %r
e:
  %s = call double @b(double %x)
  ret double %s
}

define double @src_merged(double %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %r = call double @a(double %x)
  ret double %r
e:
  %s = call double @b(double %x)
  ret double %s
}

define double @tgt_merged(double %x, i1 noundef %c) {
  %f = select i1 %c, ptr @a, ptr @b
  %r = call double %f(double %x)
  ret double %r
}

define double @src_table(double %x, i1 noundef %c) {
  %p = getelementptr ptr, ptr @table, i64 1
  %f = load ptr, ptr %p
  %r = call double %f(double %x)
  ret double %r
}

define double @tgt_table(double %x, i1 noundef %c) {
  %r = fmul double %x, 0.5
  ret double %r
}

define double @src_libm(double %x, i1 noundef %c) {
  %f = select i1 true, ptr @sqrt, ptr null
  %r = call double %f(double %x)
  ret double %r
}

define double @tgt_libm(double %x, i1 noundef %c) {
  %r = call double @sqrt(double %x)
  ret double %r
}

declare double @a(double)
declare double @b(double)
declare double @sqrt(double)
@table = constant [2 x ptr] [ptr @a, ptr @half]
define double @half(double %x) {
  %r = fmul double %x, 0.5
  ret double %r
}
