; EXPECT: invalid
; KIND: undef | memory
; WHY: Bytes that are not written by the return become undef.

define void @src_a_init(ptr noalias %p) {
  ret void
}

define void @tgt_a_init(ptr initializes((0,4)) %p) {
  ret void
}

define void @src_a_init2(ptr noalias %p) {
  ret void
}

define void @tgt_a_init2(ptr noalias initializes((0,4)) %p) {
  ret void
}
