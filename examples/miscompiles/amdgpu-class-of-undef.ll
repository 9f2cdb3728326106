; EXPECT: invalid
; KIND: value
; WHY: The bits of the mask above the tenth name no class.

target triple = "amdgcn-amd-amdhsa"

define i1 @src(i32 %m) {
  %r = call i1 @llvm.amdgcn.class.f32(float undef, i32 %m)
  ret i1 %r
}

define i1 @tgt(i32 %m) {
  %r = icmp ne i32 %m, 0
  ret i1 %r
}
