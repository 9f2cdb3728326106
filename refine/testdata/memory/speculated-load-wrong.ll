; EXPECT: invalid
; KIND: ub
; WHY: Only two bytes are known to be there.

define float @src(ptr align 4 dereferenceable(2) %p, i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = load float, ptr %p
  br label %end
end:
  %r = phi float [ %v, %then ], [ 0.0, %entry ]
  ret float %r
}

define float @tgt(ptr align 4 dereferenceable(2) %p, i1 %c) {
  %v = load float, ptr %p
  %r = select i1 %c, float %v, float 0.0
  ret float %r
}
