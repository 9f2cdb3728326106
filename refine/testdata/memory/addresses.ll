; EXPECT: valid
; WHY: A new local lies on nothing that is alive.

define i1 @src(ptr dereferenceable(4) %p) {
  %t = alloca float
  %c = icmp eq ptr %t, %p
  ret i1 %c
}

define i1 @tgt(ptr dereferenceable(4) %p) {
  ret i1 false
}
