; EXPECT: unsupported
; REASON: vectorize.enable, which only the target has
; WHY: LLVM reads any integer but zero as true.

define void @src(ptr %p, ptr %q, i64 %n, i64 %k) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %b]
  br label %s
s:
  %w = phi i64 [%k, %l], [%w2, %s]
  %w2 = mul i64 %w, 3
  %d = icmp eq i64 %w2, 9
  br i1 %d, label %s2, label %s
s2:
  br label %b
b:
  %j = add nuw nsw i64 %i, 1
  %go = icmp slt i64 %j, %n
  br i1 %go, label %l, label %out
out:
  ret void
}

define void @tgt(ptr %p, ptr %q, i64 %n, i64 %k) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %b]
  br label %s
s:
  %w = phi i64 [%k, %l], [%w2, %s]
  %w2 = mul i64 %w, 3
  %d = icmp eq i64 %w2, 9
  br i1 %d, label %s2, label %s, !llvm.loop !20
s2:
  br label %b
b:
  %j = add nuw nsw i64 %i, 1
  %go = icmp slt i64 %j, %n
  br i1 %go, label %l, label %out
out:
  ret void
}

!20 = distinct !{!20, !21}
!22 = distinct !{}
!21 = !{!"llvm.loop.vectorize.enable", i32 1}
