; EXPECT: unknown
; REASON: metadata !mmra
; WHY: The store may now pass the fence.

define void @src_mmra_gain(ptr %p) {
  store i32 1, ptr %p
  fence release
  ret void
}

define void @tgt_mmra_gain(ptr %p) {
  store i32 1, ptr %p, !mmra !30
  fence release
  ret void
}

!30 = !{!"a", !"b"}
