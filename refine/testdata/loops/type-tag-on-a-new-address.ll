; EXPECT: conditional
; WHY: The store takes the tag of another access, and a proof by induction must say what it assumes.

define void @src_tbaa_loop(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %a, !tbaa !5
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  %v = load float, ptr %q, !tbaa !6
  ret void
}

define void @tgt_tbaa_loop(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = phi ptr [%p, %e], [%b, %l]
  %b = getelementptr i8, ptr %a, i64 4
  store i32 0, ptr %a, !tbaa !6
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
