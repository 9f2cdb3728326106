; EXPECT: unknown
; REASON: captures(
; WHY: Each use gives away a part that the attribute does not list for it.

define i1 @src_cap_slt(ptr %p) {
  %c = icmp slt ptr %p, null
  ret i1 %c
}

define i1 @tgt_cap_slt(ptr captures(address_is_null) %p) {
  %c = icmp slt ptr %p, null
  ret i1 %c
}

define i1 @src_cap_phi(ptr %p, i64 %n, i1 %c) {
  %g = getelementptr i8, ptr %p, i64 %n
  %s = select i1 %c, ptr %g, ptr %p
  %r = icmp eq ptr %s, null
  ret i1 %r
}

define i1 @tgt_cap_phi(ptr captures(address_is_null) %p, i64 %n, i1 %c) {
  %g = getelementptr i8, ptr %p, i64 %n
  %s = select i1 %c, ptr %g, ptr %p
  %r = icmp eq ptr %s, null
  ret i1 %r
}

define i1 @src_cap_gep0(ptr %p, i64 %n) {
  %g = getelementptr i8, ptr %p, i64 %n
  %s = getelementptr inbounds i8, ptr %g, i64 0
  %r = icmp eq ptr %s, null
  ret i1 %r
}

define i1 @tgt_cap_gep0(ptr captures(address_is_null) %p, i64 %n) {
  %g = getelementptr i8, ptr %p, i64 %n
  %s = getelementptr inbounds i8, ptr %g, i64 0
  %r = icmp eq ptr %s, null
  ret i1 %r
}

define i1 @src_cap_order(ptr %p) {
  %r = icmp eq ptr %p, @g
  ret i1 %r
}

define i1 @tgt_cap_order(ptr captures(ret: provenance, address) %p) {
  %r = icmp eq ptr %p, @g
  ret i1 %r
}

define i1 @src_cap_order2(ptr %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i1 @tgt_cap_order2(ptr captures(ret: provenance, address_is_null) %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i64 @src_cap_hide2(ptr captures(address) %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

define i64 @tgt_cap_hide2(ptr captures(none) %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

define i1 @src_cap_site(ptr %p) {
  %r = call i1 @k(ptr %p)
  ret i1 %r
}

define i1 @tgt_cap_site(ptr %p) {
  %r = call i1 @k(ptr captures(none) %p)
  ret i1 %r
}

@g = global i32 0
define i1 @k(ptr captures(address) %p) {
  %c = icmp eq ptr %p, @g
  ret i1 %c
}
