; EXPECT: unknown
; REASON: two objects at one address
; WHY: Merged constants have one address and the same contents, so this is no counterexample.

target datalayout = "e-p:32:32"
define i8 @src_equal_loads_small(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %t, label %e
t:
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  ret i8 %a
e:
  ret i8 0
}

define i8 @tgt_equal_loads_small(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %t, label %e
t:
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  ret i8 %b
e:
  ret i8 0
}
