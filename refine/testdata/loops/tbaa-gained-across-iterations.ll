; EXPECT: invalid
; KIND: ub
; WHY: The load overlaps the store of the next iteration.
define void @src(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %j = add i64 %i, 1
  %a = getelementptr float, ptr %p, i64 %i
  %b = getelementptr float, ptr %p, i64 %j
  %u = load float, ptr %q, !tbaa !3
  %v = load float, ptr %b
  store float %v, ptr %a, !tbaa !4
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %j = add i64 %i, 1
  %a = getelementptr float, ptr %p, i64 %i
  %b = getelementptr float, ptr %p, i64 %j
  %u = load float, ptr %q, !tbaa !3
  %v = load float, ptr %b, !tbaa !3
  store float %v, ptr %a, !tbaa !4
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

!0 = !{!"root"}
!1 = !{!"a", !0, i64 0}
!2 = !{!"b", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
