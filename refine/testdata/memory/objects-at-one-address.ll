; EXPECT: unknown
; REASON: two objects at one address
; WHY: Live allocations lie apart, and a noalias argument holds what it points to.

define i1 @src_heap_apart2() {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  %n = icmp ne ptr %a, null
  %e = icmp eq ptr %a, %b
  %c = and i1 %n, %e
  ret i1 false
}

define i1 @tgt_heap_apart2() {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  %n = icmp ne ptr %a, null
  %e = icmp eq ptr %a, %b
  %c = and i1 %n, %e
  ret i1 %c
}

define i32 @src_na_const(ptr noalias %p) {
  %c = icmp eq ptr %p, @x
  br i1 %c, label %a, label %b
a:
  %v = load i32, ptr %p
  ret i32 %v
b:
  ret i32 0
}

define i32 @tgt_na_const(ptr noalias %p) {
  %c = icmp eq ptr %p, @x
  br i1 %c, label %a, label %b
a:
  %v = load i32, ptr %p
  ret i32 1
b:
  ret i32 0
}

declare ptr @malloc(i64)
@x = constant i32 1
