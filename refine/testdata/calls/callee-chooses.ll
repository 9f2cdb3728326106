; EXPECT: invalid
; KIND: value
; WHY: A callee with a loop returns undef, which no unknown function stands for.

define i32 @src_shared_undef(i32 %n) {
  %a = call i32 @c(i32 %n)
  %r = and i32 %a, 0
  ret i32 %r
}

define i32 @tgt_shared_undef(i32 %n) {
  %a = call i32 @c(i32 %n)
  %z = and i32 %a, 0
  %b = or i32 %a, 1
  %r = sub i32 %b, %b
  ret i32 %r
}

define i32 @c(i32 %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %k = icmp ult i32 %j, %n
  br i1 %k, label %l, label %x
x:
  ret i32 undef
}
