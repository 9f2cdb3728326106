; EXPECT: unknown
; REASON: the address of a non-integral pointer
; WHY: The address of a non-integral pointer may change.

target datalayout = "e-ni:1"

define i64 @src_ni(ptr addrspace(1) noundef %p) {
  ret i64 0
}

define i64 @tgt_ni(ptr addrspace(1) noundef %p) {
  %a = ptrtoint ptr addrspace(1) %p to i64
  %b = ptrtoint ptr addrspace(1) %p to i64
  %r = sub i64 %a, %b
  ret i64 %r
}
