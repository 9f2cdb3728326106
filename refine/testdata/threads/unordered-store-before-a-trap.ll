; EXPECT: unknown
; REASON: another thread
; WHY: Another thread may see the last value, though the function never returns.

define void @src_trap(ptr %p, i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %c = icmp slt i32 %j, %n
  store atomic i32 %i, ptr %p unordered, align 4
  br i1 %c, label %l, label %x
x:
  call void @llvm.trap()
  unreachable
}

define void @tgt_trap(ptr %p, i32 noundef %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %j = add i32 %i, 1
  %c = icmp slt i32 %j, %n
  %k = select i1 %c, i32 %i, i32 -5
  store atomic i32 %k, ptr %p unordered, align 4
  br i1 %c, label %l, label %x
x:
  call void @llvm.trap()
  unreachable
}

declare void @llvm.trap()
