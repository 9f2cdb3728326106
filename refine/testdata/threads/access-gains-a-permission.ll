; EXPECT: unknown
; REASON: that gains | that loses
; WHY: The access may be split, reordered or merged, or trap in another way.

define i32 @src_beside_a_misaligned_one(ptr %p, ptr %q) {
  %z = load volatile i32, ptr %q, align 1
  %a = load volatile i32, ptr %p, align 4
  ret i32 %a
}

define i32 @tgt_beside_a_misaligned_one(ptr %p, ptr %q) {
  %z = load volatile i32, ptr %q, align 1
  %a = load volatile i32, ptr %p, align 1
  ret i32 %a
}

define i32 @src_nontemporal(ptr %p) {
  store i32 1, ptr %p
  store atomic i32 1, ptr @g release, align 4
  ret i32 0
}

define i32 @tgt_nontemporal(ptr %p) {
  store i32 1, ptr %p, !nontemporal !20
  store atomic i32 1, ptr @g release, align 4
  ret i32 0
}

define i32 @src_nontemporal_fill(ptr %p, ptr %q) {
  store i32 1, ptr %q, !nontemporal !20
  store i32 0, ptr %p
  ret i32 0
}

define i32 @tgt_nontemporal_fill(ptr %p, ptr %q) {
  store i32 1, ptr %q, !nontemporal !20
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false), !nontemporal !20
  ret i32 0
}

define i32 @src_fence_in_no_scope(ptr %p) {
  store i32 1, ptr %p, !alias.scope !13
  fence release
  ret i32 0
}

define i32 @tgt_fence_in_no_scope(ptr %p) {
  store i32 1, ptr %p, !alias.scope !13
  fence release, !noalias !13
  ret i32 0
}

define i32 @src_address_space() {
  %g = addrspacecast ptr @g to ptr addrspace(1)
  store volatile i8 1, ptr addrspace(1) %g
  ret i32 0
}

define i32 @tgt_address_space() {
  %g = addrspacecast ptr @g to ptr addrspace(1)
  store volatile i8 1, ptr @g
  ret i32 0
}

define i32 @src_invariant() {
  %a = load volatile i32, ptr @k
  ret i32 %a
}

define i32 @tgt_invariant() {
  %a = load volatile i32, ptr @k, !invariant.load !0
  ret i32 %a
}

@g = global i32 0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
@k = constant i32 1
!20 = !{i32 1}
!13 = !{!11}
!11 = distinct !{!11, !10}
!10 = distinct !{!10}
!0 = !{}
