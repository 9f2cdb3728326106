; EXPECT: unknown
; REASON: may stand for
; WHY: The strict sum stays for some iterations, and its copy for the others gains reassoc.

define float @src(ptr noalias %a, ptr noalias %b, float %c, i64 %n) {
entry:
  %count = and i64 %n, 7
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %s = phi float [0.0, %entry], [%sum, %latch]
  %p = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %p
  %m = fmul reassoc float %x, %c
  store float %m, ptr %p
  br label %latch
latch:
  %t = fadd float %s, %x
  %sum = freeze float %t
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret float %sum
}

define float @tgt(ptr noalias %a, ptr noalias %b, float %c, i64 %n) {
entry:
  %count = and i64 %n, 7
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %s = phi float [0.0, %entry], [%sum, %latch]
  %p = getelementptr [1 x float], ptr %a, i64 %i, i64 0
  %x = load float, ptr %p
  %m = fmul reassoc float %x, %c
  store float %m, ptr %p
  %lanes = insertelement <1 x float> poison, float %x, i32 0
  %late = icmp ugt i64 %i, 5
  br i1 %late, label %copy, label %original
copy:
  %u = call reassoc float @llvm.vector.reduce.fadd.v1f32(float %s, <1 x float> %lanes)
  br label %latch
original:
  %v = fadd float %s, %x
  br label %latch
latch:
  %t = phi float [%u, %copy], [%v, %original]
  %sum = freeze float %t
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret float %sum
}
