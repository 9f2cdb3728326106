; EXPECT: valid
; WHY: The same operations come in the same order.

define i32 @src_published(i32 noundef %n) {
  %o = call ptr @malloc(i64 4)
  %v = mul i32 %n, 2
  store i32 %v, ptr %o
  fence release
  store atomic ptr %o, ptr @G monotonic, align 8
  ret i32 0
}

define i32 @tgt_published(i32 noundef %n) {
  %o = call ptr @malloc(i64 4)
  %v = shl i32 %n, 1
  store i32 %v, ptr %o
  fence release
  store atomic ptr %o, ptr @G monotonic, align 8
  ret i32 0
}

define i32 @src_convergent_merged(i32 %n) convergent {
  %r = call i32 @cv(i32 %n)
  %s = call i32 @cv(i32 %n)
  %t = add i32 %r, %s
  ret i32 %t
}

define i32 @tgt_convergent_merged(i32 %n) convergent {
  %r = call i32 @cv(i32 %n)
  %t = shl i32 %r, 1
  ret i32 %t
}

define i32 @src_convergent_of_a_sum(float %a) convergent {
  %y = fadd float %a, 1.0
  %r = call i32 @cvf(float %y)
  ret i32 %r
}

define i32 @tgt_convergent_of_a_sum(float %a) convergent {
  %y = fadd float 1.0, %a
  %r = call i32 @cvf(float %y)
  ret i32 %r
}

define i32 @src_through_readlane(i32 %n, i32 %m) convergent {
  %y = add i32 %n, 1
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %y, i32 %m)
  ret i32 %r
}

define i32 @tgt_through_readlane(i32 %n, i32 %m) convergent {
  %u = call i32 @llvm.amdgcn.readlane.i32(i32 %n, i32 %m)
  %r = add i32 %u, 1
  ret i32 %r
}

define double @src_strict_past_a_plain_store(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store i32 1, ptr %p
  ret double %r
}

define double @tgt_strict_past_a_plain_store(double noundef %x, double noundef %y, ptr %p) strictfp {
  store i32 1, ptr %p
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define i32 @src_hint_dropped(ptr %p) {
  store i32 1, ptr %p, !nontemporal !20
  ret i32 0
}

define i32 @tgt_hint_dropped(ptr %p) {
  store i32 1, ptr %p
  ret i32 0
}

declare ptr @malloc(i64)
@G = global ptr null
declare i32 @cv(i32) convergent memory(none) nounwind willreturn
declare i32 @cvf(float) convergent memory(none) nounwind willreturn
declare i32 @llvm.amdgcn.readlane.i32(i32, i32)
declare double @llvm.experimental.constrained.fdiv.f64(double, double, metadata, metadata)
!20 = !{i32 1}
