; EXPECT: invalid
; KIND: ub
; WHY: The size that the target adds must not rule inputs out.

target datalayout = "p:32:32"

define i1 @src_big_alloca2(i32 noundef %x) {
  %c = icmp slt i32 %x, 0
  ret i1 %c
}

define i1 @tgt_big_alloca2(i32 noundef %x) {
  %a = alloca i8, i32 %x
  %g = getelementptr inbounds i8, ptr %a, i32 1
  %c = icmp slt i32 %x, 0
  ret i1 false
}
