; EXPECT: invalid
; KIND: value
; WHY: Where the index is zero, the source is not poison.

define ptr @src_gep_zero2(ptr %p, i64 %i) {
  %g = getelementptr inbounds i8, ptr %p, i64 %i
  %h = getelementptr inbounds i8, ptr %g, i64 1
  %k = getelementptr inbounds i8, ptr %p, i64 1
  %j = add i64 %i, -1
  %c = icmp eq ptr %g, null
  %d = icmp eq ptr %p, null
  %z = icmp eq i64 %i, 0
  %e = select i1 %z, i1 %d, i1 false
  %e2 = icmp ugt ptr %p, null
  %o = getelementptr i8, ptr @g, i64 100
  %t = getelementptr inbounds i8, ptr %o, i64 %i
  ret ptr %t
}

define ptr @tgt_gep_zero2(ptr %p, i64 %i) {
  %g = getelementptr inbounds i8, ptr %p, i64 %i
  %h = getelementptr inbounds i8, ptr %g, i64 1
  %k = getelementptr inbounds i8, ptr %p, i64 1
  %j = add i64 %i, -1
  %c = icmp eq ptr %g, null
  %d = icmp eq ptr %p, null
  %z = icmp eq i64 %i, 0
  %e = select i1 %z, i1 %d, i1 false
  %e2 = icmp ugt ptr %p, null
  %o = getelementptr i8, ptr @g, i64 100
  %t = getelementptr inbounds i8, ptr %o, i64 %i
  ret ptr null
}

@g = global i32 0
