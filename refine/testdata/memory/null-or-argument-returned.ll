; EXPECT: unknown
; WHY: Only null is ever returned, though the text does not show it.
; REASON: captures
define ptr @src(ptr %p, i32 %n) {
  ret ptr null
}
define ptr @tgt(ptr captures(none) %p, i32 %n) {
  %never = icmp ult i32 %n, 0
  %q = select i1 %never, ptr %p, ptr null
  ret ptr %q
}
