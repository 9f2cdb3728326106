; EXPECT: invalid
; KIND: value | ub
; WHY: The older string attribute also makes null an address.

define i1 @src_null_string(ptr dereferenceable(4) %p) "null-pointer-is-valid"="true" {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt_null_string(ptr dereferenceable(4) %p) "null-pointer-is-valid"="true" {
  ret i1 false
}

define void @src_null_string_store() "null-pointer-is-valid"="true" {
  store i32 0, ptr null
  ret void
}

define void @tgt_null_string_store() "null-pointer-is-valid"="true" {
  unreachable
}
