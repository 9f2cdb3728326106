; EXPECT: unknown
; REASON: could not be compared
; WHY: Where the two are equal, the flagged operation takes the place of the strict one.

define double @src(double %x, double %y, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %same = icmp eq i64 %xi, %zi
  %flagged = call reassoc double @llvm.maximum.f64(double %x, double %y)
  %strict = call double @llvm.maximum.f64(double %z, double %y)
  store double %flagged, ptr %p
  %r = select i1 %same, double %strict, double 1.0
  ret double %r
}

define double @tgt(double %x, double %y, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %same = icmp eq i64 %xi, %zi
  %flagged = call reassoc double @llvm.maximum.f64(double %x, double %y)
  %strict = call double @llvm.maximum.f64(double %z, double %y)
  store double %flagged, ptr %p
  %r = select i1 %same, double %flagged, double 1.0
  ret double %r
}

define double @src_floor(double %x, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %e = icmp eq i64 %xi, %zi
  %f = call afn double @llvm.floor.f64(double %x)
  %s = call double @llvm.floor.f64(double %z)
  store double %f, ptr %p
  %r = select i1 %e, double %s, double 1.0
  ret double %r
}

define double @tgt_floor(double %x, double %z, ptr %p) {
  %xi = bitcast double %x to i64
  %zi = bitcast double %z to i64
  %e = icmp eq i64 %xi, %zi
  %f = call afn double @llvm.floor.f64(double %x)
  %s = call double @llvm.floor.f64(double %z)
  store double %f, ptr %p
  %r = select i1 %e, double %f, double 1.0
  ret double %r
}
