; EXPECT: invalid
; KIND: memory
; WHY: Another function may read or clear errno.

define double @src_moved(double %x) {
  %r = call double @sqrt(double %x)
  call void @other()
  ret double %r
}

define double @tgt_moved(double %x) {
  call void @other()
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @src_merged(double %x) {
  %a = call double @sqrt(double %x)
  call void @other()
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @tgt_merged(double %x) {
  %r = call double @sqrt(double %x)
  call void @other()
  ret double %r
}

declare double @sqrt(double)
declare void @other()
