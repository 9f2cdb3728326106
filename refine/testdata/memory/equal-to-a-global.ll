; EXPECT: valid
; WHY: No other object has ever had the address of a global.

define i32 @src_global_arg_prop(ptr %p) {
  %c = icmp eq ptr %p, @g
  br i1 %c, label %t, label %e
t:
  %v = load i32, ptr %p
  ret i32 %v
e:
  ret i32 0
}

define i32 @tgt_global_arg_prop(ptr %p) {
  %c = icmp eq ptr %p, @g
  br i1 %c, label %t, label %e
t:
  %v = load i32, ptr @g
  ret i32 %v
e:
  ret i32 0
}

@g = global i32 0
