; EXPECT: invalid
; KIND: ub
; WHY: The frozen value may fail the assumption.

define half @src() {
  ret half undef
}

define half @tgt() {
  %v1 = freeze half undef
  %v3 = call i1 @llvm.is.fpclass.f16(half %v1, i32 895)
  call void @llvm.assume(i1 %v3)
  ret half %v1
}
