; EXPECT: unknown
; REASON: the address of a constant that may be merged with another
; WHY: A constant with unnamed_addr may take the address of an equal one.

define ptr @src_merge_constant() {
  ret ptr @c1
}

define ptr @tgt_merge_constant() {
  ret ptr @k
}

@k = constant i32 7
@c1 = private unnamed_addr constant i32 7
