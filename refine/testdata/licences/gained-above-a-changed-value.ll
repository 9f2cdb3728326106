; EXPECT: unknown
; REASON: may stand for the source's | no operation of the source was found to hand down
; WHY: An exact rewrite below an operation does not let it take the flag of another.

define float @src_returned(float %a, float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m1 = xor i32 %n, %m
  %m2 = add i32 %m1, 0
  %s = sitofp i32 %m2 to float
  %s1 = fmul reassoc float %s, %a
  %s2 = fadd float %s1, %b
  %s3 = fadd float %s2, %a
  %r = fadd float %s3, %b
  ret float %r
}

define float @tgt_returned(float %a, float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m1 = or i32 %n, %m
  %m3 = and i32 %n, %m
  %m2 = sub i32 %m1, %m3
  %s = sitofp i32 %m2 to float
  %s1 = fmul reassoc float %s, %a
  %s2 = fadd float %s1, %b
  %s3 = fadd float %s2, %a
  %r = fadd reassoc float %s3, %b
  ret float %r
}

define i32 @src_bits(float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m0 = add i32 %n, %n
  %m1 = xor i32 %m0, %m
  %m2 = add i32 %m1, 0
  %s = sitofp i32 %m2 to float
  %r = fadd float %s, %b
  %i = bitcast float %r to i32
  ret i32 %i
}

define i32 @tgt_bits(float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m0 = shl i32 %n, 1
  %m1 = or i32 %m0, %m
  %m3 = and i32 %m0, %m
  %m2 = sub i32 %m1, %m3
  %s = sitofp i32 %m2 to float
  %r = fadd reassoc float %s, %b
  %i = bitcast float %r to i32
  ret i32 %i
}

define i32 @src_branch(float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m0 = add i32 %n, %n
  %m1 = xor i32 %m0, %m
  %m2 = add i32 %m1, 0
  %s = sitofp i32 %m2 to float
  %r = fadd float %s, %b
  %t = fcmp olt float %r, 3.0
  br i1 %t, label %A, label %B
A:
  call void @u()
  ret i32 1
B:
  ret i32 0
}

define i32 @tgt_branch(float %b, i32 %n, i32 %m) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %m0 = shl i32 %n, 1
  %m1 = or i32 %m0, %m
  %m3 = and i32 %m0, %m
  %m2 = sub i32 %m1, %m3
  %s = sitofp i32 %m2 to float
  %r = fadd reassoc float %s, %b
  %t = fcmp olt float %r, 3.0
  br i1 %t, label %A, label %B
A:
  call void @u()
  ret i32 1
B:
  ret i32 0
}

define i32 @src_new_product(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %s = fadd float %a, %b
  %r = fadd float %s, -0.0
  %i = fptosi float %r to i32
  ret i32 %i
}

define i32 @tgt_new_product(float %a, float %b) {
  %k = fmul fast float %b, %b
  call void @uf(float %k)
  %s = fadd float %a, %b
  %r = fmul reassoc float %s, 1.0
  %i = fptosi float %r to i32
  ret i32 %i
}

define float @src_respelled(float %a, i32 %n, i32 %m) {
  %m1 = xor i32 %n, %m
  %m2 = add i32 %m1, 0
  %s = sitofp i32 %m2 to float
  %s1 = fdiv float %s, 2.0
  %r = fadd reassoc float %s1, %a
  ret float %r
}

define float @tgt_respelled(float %a, i32 %n, i32 %m) {
  %m1 = or i32 %n, %m
  %m3 = and i32 %n, %m
  %m2 = sub i32 %m1, %m3
  %s = sitofp i32 %m2 to float
  %s1 = fmul reassoc float %s, 0.5
  %r = fadd reassoc float %s1, %a
  ret float %r
}

define float @src_fence_bypassed(float %a, float %b, i32 %n, i32 %m) {
  %m1 = xor i32 %n, %m
  %m2 = add i32 %m1, 0
  %s = sitofp i32 %m2 to float
  %s1 = fadd reassoc float %s, %a
  %s2 = call float @llvm.arithmetic.fence.f32(float %s1)
  %s3 = fadd reassoc float %s2, %b
  %s4 = fadd reassoc float %s1, %b
  %s5 = fdiv float %s3, %s4
  %r = fdiv float %s5, %s2
  ret float %r
}

define float @tgt_fence_bypassed(float %a, float %b, i32 %n, i32 %m) {
  %m1 = or i32 %n, %m
  %m3 = and i32 %n, %m
  %m2 = sub i32 %m1, %m3
  %s = sitofp i32 %m2 to float
  %s1 = fadd reassoc float %s, %a
  %s2 = call float @llvm.arithmetic.fence.f32(float %s1)
  %s3 = fadd reassoc float %s1, %b
  %s4 = fadd reassoc float %s1, %b
  %s5 = fdiv float %s3, %s4
  %r = fdiv float %s5, %s2
  ret float %r
}

declare void @uf(float)
declare void @u()
declare float @llvm.arithmetic.fence.f32(float)
