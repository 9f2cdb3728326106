; EXPECT: valid
; WHY: A lane that is off is poison and cannot trap, a pivot may be any number, and an empty sum is its start.

define <4 x float> @src_add(<4 x float> %a, <4 x float> %b, <4 x i1> %p, i32 %n) {
  %r = call <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %b, <4 x i1> %p, i32 %n)
  ret <4 x float> %r
}

define <4 x float> @tgt_add(<4 x float> %a, <4 x float> %b, <4 x i1> %p, i32 %n) {
  %r = fadd <4 x float> %a, %b
  ret <4 x float> %r
}

define <4 x i32> @src_divide(<4 x i32> %a) {
  ret <4 x i32> poison
}

define <4 x i32> @tgt_divide(<4 x i32> %a) {
  %r = call <4 x i32> @llvm.vp.udiv(<4 x i32> %a, <4 x i32> zeroinitializer, <4 x i1> splat (i1 true), i32 0)
  ret <4 x i32> %r
}

define <4 x float> @src_pivot(<4 x float> %a, <4 x float> %b, <4 x i1> %p) {
  %r = select <4 x i1> %p, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

define <4 x float> @tgt_pivot(<4 x float> %a, <4 x float> %b, <4 x i1> %p) {
  %r = call <4 x float> @llvm.vp.merge(<4 x i1> %p, <4 x float> %a, <4 x float> %b, i32 9)
  ret <4 x float> %r
}

define float @src_empty(float %s, <4 x float> %a, <4 x i1> %p) {
  ret float %s
}

define float @tgt_empty(float %s, <4 x float> %a, <4 x i1> %p) {
  %r = call float @llvm.vp.reduce.fadd(float %s, <4 x float> %a, <4 x i1> %p, i32 0)
  ret float %r
}

define i32 @src_zeros() {
  %r = call i32 @llvm.vp.cttz.elts(<4 x i32> <i32 0, i32 5, i32 5, i32 0>, i1 false, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 4)
  ret i32 %r
}

define i32 @tgt_zeros() {
  ret i32 2
}

define <4 x float> @src_load(ptr %p) {
  %r = call <4 x float> @llvm.vp.load(ptr align 4 %p, <4 x i1> splat (i1 true), i32 1)
  ret <4 x float> %r
}

define <4 x float> @tgt_load(ptr %p) {
  %x = load float, ptr %p
  %r = insertelement <4 x float> poison, float %x, i64 0
  ret <4 x float> %r
}

define void @src_store(ptr %p, <4 x float> %a) {
  store <4 x float> %a, ptr %p
  ret void
}

define void @tgt_store(ptr %p, <4 x float> %a) {
  call void @llvm.vp.store(<4 x float> %a, ptr %p, <4 x i1> splat (i1 true), i32 4)
  ret void
}
