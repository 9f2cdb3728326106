; EXPECT: unknown
; REASON: captures(none) and its address | captures(address) and a cast to an integer | captures(none) and a comparison with null | captures(address_is_null) and its address
; WHY: Each of these uses gives away more of the pointer than the attribute allows.

define void @src_volatile_nocapture(ptr %p) {
  store volatile i32 1, ptr %p
  ret void
}

define void @tgt_volatile_nocapture(ptr captures(none) %p) {
  store volatile i32 1, ptr %p
  ret void
}

define i64 @src_ptrtoint_address(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i64 @tgt_ptrtoint_address(ptr captures(address) %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i1 @src_cmpxchg_nocapture(ptr %p, ptr %q) {
  %x = cmpxchg ptr %q, ptr %p, ptr null monotonic monotonic
  %r = extractvalue {ptr,i1} %x, 1
  ret i1 %r
}

define i1 @tgt_cmpxchg_nocapture(ptr captures(none) %p, ptr %q) {
  %x = cmpxchg ptr %q, ptr %p, ptr null monotonic monotonic
  %r = extractvalue {ptr,i1} %x, 1
  ret i1 %r
}

define i1 @src_nocapture_null(ptr %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt_nocapture_null(ptr captures(none) %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @src_nocapture_null_gep(ptr %p, i64 %n) {
  %q = getelementptr i8, ptr %p, i64 %n
  %c = icmp eq ptr %q, null
  ret i1 %c
}

define i1 @tgt_nocapture_null_gep(ptr captures(address_is_null) %p, i64 %n) {
  %q = getelementptr i8, ptr %p, i64 %n
  %c = icmp eq ptr %q, null
  ret i1 %c
}
