; EXPECT: unknown
; REASON: another thread
; WHY: This is right, but unordered accesses are compared one to one.

define i32 @src_loads(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %s = sub i32 %a, %b
  ret i32 %s
}

define i32 @tgt_loads(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  ret i32 0
}
