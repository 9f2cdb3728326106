; EXPECT: invalid
; KIND: value
; WHY: The two are apart.

define i1 @src(ptr dereferenceable(4) %p) {
  %t = alloca float
  %c = icmp eq ptr %t, %p
  ret i1 %c
}

define i1 @tgt(ptr dereferenceable(4) %p) {
  ret i1 true
}
