; EXPECT: invalid
; KIND: undef
; WHY: An unspecified integer is one fixed value.

define i32 @src_lr2() {
  %f = select i1 undef, float 0x7FF0000000000000, float 0xFFF0000000000000
  %r = call i32 @llvm.lround.i32.f32(float %f)
  ret i32 %r
}

define i32 @tgt_lr2() {
  ret i32 undef
}
