; EXPECT: invalid
; KIND: attributes
; WHY: The pointer is returned inside a structure.

define {ptr,i32} @src_ret_aggregate_nocapture(ptr %p) {
  %a = insertvalue {ptr,i32} zeroinitializer, ptr %p, 0
  ret {ptr,i32} %a
}

define {ptr,i32} @tgt_ret_aggregate_nocapture(ptr captures(none) %p) {
  %a = insertvalue {ptr,i32} zeroinitializer, ptr %p, 0
  ret {ptr,i32} %a
}
