; EXPECT: invalid
; KIND: value
; WHY: Each call freezes anew, though the callee accesses no memory.

define i32 @src_shared_twice(i32 %n) {
  %a = call i32 @c(i32 %n)
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @tgt_shared_twice(i32 %n) {
  %a = call i32 @c(i32 %n)
  %b = call i32 @c(i32 %n)
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @c(i32 %n) memory(none) nounwind willreturn {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %k = icmp ult i32 %j, %n
  br i1 %k, label %l, label %x
x:
  %z = freeze i32 poison
  ret i32 %z
}
