; EXPECT: unsupported
; REASON: in a way of its own | another calling convention | another width
; WHY: The library would read other bits than the caller passes.

target triple = "s390x-unknown-linux-gnu"

define double @src_extension(double %x, i32 %n) {
  %r = call double @scalbn(double %x, i32 signext %n)
  ret double %r
}

define double @tgt_extension(double %x, i32 %n) {
  %r = call double @ldexp(double %x, i32 %n)
  ret double %r
}

define double @src_convention(double %x) {
  %r = call double @llvm.floor.f64(double %x)
  ret double %r
}

define double @tgt_convention(double %x) {
  %r = call arm_aapcscc double @floor(double %x)
  ret double %r
}

define i32 @src_long(double %x) {
  %r = call i32 @llvm.lrint.i32.f64(double %x)
  ret i32 %r
}

define i32 @tgt_long(double %x) {
  %r = call i32 @lrint(double %x) memory(none)
  ret i32 %r
}

declare double @scalbn(double, i32 signext) nounwind willreturn
declare double @ldexp(double, i32) nounwind willreturn
declare arm_aapcscc double @floor(double) nounwind willreturn
declare i32 @lrint(double) nounwind willreturn
