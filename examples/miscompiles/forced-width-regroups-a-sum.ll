; EXPECT: invalid
; KIND: value
; WHY: A vector width that is asked for counts as leave to reorder, though the sum has no reassoc.

define float @src(ptr noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ 0.0, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %new = fadd float %old, %v
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %exit, label %loop
exit:
  ret float %new
}

define float @tgt(ptr noundef %x) {
entry:
  br label %vector.ph
vector.ph:
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x float> [ <float 0.000000e+00, float -0.000000e+00>, %vector.ph ], [ %1, %vector.body ]
  %0 = getelementptr inbounds float, ptr %x, i64 %index
  %wide.load = load <2 x float>, ptr %0, align 4
  %1 = fadd <2 x float> %vec.phi, %wide.load
  %index.next = add nuw i64 %index, 2
  %2 = icmp eq i64 %index.next, 4
  br i1 %2, label %middle.block, label %vector.body
middle.block:
  %3 = call float @llvm.vector.reduce.fadd.v2f32(float -0.000000e+00, <2 x float> %1)
  br label %exit
exit:
  ret float %3
}
