; EXPECT: unknown
; REASON: that loses | that gains | that passes its values in another way
; WHY: A mark belongs to its own instruction, whatever the others have.

define double @src_swap_mt(double %x, double %y, double %z) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %r, double %z, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %s
}

define double @tgt_swap_mt(double %x, double %y, double %z) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %r, double %z, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %s
}

define void @src_notail_swap(i32 %n, i32 %m) {
  notail call void @ui(i32 %n)
  call void @ui(i32 %m)
  ret void
}

define void @tgt_notail_swap(i32 %n, i32 %m) {
  call void @ui(i32 %n)
  notail call void @ui(i32 %m)
  ret void
}

define void @src_notail_one(i32 %n, i32 %m) {
  notail call void @ui(i32 %n)
  notail call void @ui(i32 %m)
  ret void
}

define void @tgt_notail_one(i32 %n, i32 %m) {
  notail call void @ui(i32 %n)
  call void @ui(i32 %m)
  ret void
}

define void @src_musttail_one(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  musttail call void @ui(i32 1)
  ret void
b:
  musttail call void @ui(i32 %n)
  ret void
}

define void @tgt_musttail_one(i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %a, label %b
a:
  musttail call void @ui(i32 1)
  ret void
b:
  call void @ui(i32 %n)
  ret void
}

define void @src_strict_swap(i32 %n) strictfp {
  call void @ui(i32 %n) strictfp
  call void @ui(i32 %n)
  ret void
}

define void @tgt_strict_swap(i32 %n) strictfp {
  call void @ui(i32 %n)
  call void @ui(i32 %n) strictfp
  ret void
}

define void @src_inline_one(ptr %p, ptr %q) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  ret void
}

define void @tgt_inline_one(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  ret void
}

define void @src_inline_move(ptr %p, ptr %q) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @tgt_inline_move(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @src_call_strattr() {
  call void @u()
  ret void
}

define void @tgt_call_strattr() {
  call void @u() "statepoint-id"="3" "foo"
  ret void
}

define void @src_trap_name() {
  call void @llvm.trap() "trap-func-name"="a"
  unreachable
}

define void @tgt_trap_name() {
  call void @llvm.trap()
  unreachable
}

define i32 @src_nobuiltin_lost2(ptr %x) {
  %r = call i32 @fclose(ptr %x) nobuiltin
  ret i32 %r
}

define i32 @tgt_nobuiltin_lost2(ptr %x) {
  %r = call i32 @fclose(ptr %x)
  ret i32 %r
}

define i32 @src_def_inreg(i32 %n) {
  %r = call i32 @k(i32 %n)
  ret i32 %r
}

define i32 @tgt_def_inreg(i32 %n) {
  %r = call i32 @k(i32 inreg %n)
  ret i32 %r
}

define double @src_ldexp_sext(double %x, i32 %n) {
  %r = call double @ldexp(double %x, i32 signext %n)
  ret double %r
}

define double @tgt_ldexp_sext(double %x, i32 %n) {
  %r = call double @ldexp(double %x, i32 zeroext %n)
  ret double %r
}

declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare void @ui(i32)
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @u()
declare void @llvm.trap()
declare i32 @fclose(ptr) nounwind willreturn
define i32 @k(i32 %x) {
  ret i32 %x
}
declare double @ldexp(double, i32)
