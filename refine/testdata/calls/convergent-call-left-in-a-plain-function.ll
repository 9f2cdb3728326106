; EXPECT: unknown
; REASON: a call that is convergent though its callee is not

define void @src() convergent {
  call void @k() convergent
  ret void
}

define void @tgt() {
  call void @k() convergent
  ret void
}

declare void @k()
