; One fused addition is no licence to fuse the other.

define float @src(float %v, ptr noalias %a, ptr noalias %b, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %s = phi float [%v, %e], [%s2, %l]
  %pa = getelementptr inbounds float, ptr %a, i64 %i
  %pb = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %pa
  %y = load float, ptr %pb
  %s1 = call reassoc float @llvm.fmuladd.f32(float %x, float %x, float %s)
  %m = fmul reassoc float %x, %y
  %s2 = fadd reassoc float %s1, %m
  %j = add nuw nsw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %l, label %o
o:
  ret float %s2
}

define float @tgt(float %v, ptr noalias %a, ptr noalias %b, i64 %n) {
e:
  %min.iters.check = icmp ult i64 %n, 2
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i64 %n, 2
  %n.vec = sub i64 %n, %n.mod.vf
  %0 = insertelement <2 x float> splat (float -0.000000e+00), float %v, i32 0
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x float> [ %0, %vector.ph ], [ %4, %vector.body ]
  %1 = getelementptr inbounds float, ptr %a, i64 %index
  %2 = getelementptr inbounds float, ptr %b, i64 %index
  %wide.load = load <2 x float>, ptr %1, align 4
  %wide.load1 = load <2 x float>, ptr %2, align 4
  %3 = call reassoc <2 x float> @llvm.fmuladd.v2f32(<2 x float> %wide.load, <2 x float> %wide.load, <2 x float> %vec.phi)
  %4 = call reassoc <2 x float> @llvm.fmuladd.v2f32(<2 x float> %wide.load, <2 x float> %wide.load1, <2 x float> %3)
  %index.next = add nuw i64 %index, 2
  %5 = icmp eq i64 %index.next, %n.vec
  br i1 %5, label %middle.block, label %vector.body

middle.block:
  %6 = call reassoc float @llvm.vector.reduce.fadd.v2f32(float -0.000000e+00, <2 x float> %4)
  %cmp.n = icmp eq i64 %n, %n.vec
  br i1 %cmp.n, label %o, label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %e ]
  %bc.merge.rdx = phi float [ %6, %middle.block ], [ %v, %e ]
  br label %l

l:
  %i = phi i64 [ %bc.resume.val, %scalar.ph ], [ %j, %l ]
  %s = phi float [ %bc.merge.rdx, %scalar.ph ], [ %s2, %l ]
  %pa = getelementptr inbounds float, ptr %a, i64 %i
  %pb = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %pa, align 4
  %y = load float, ptr %pb, align 4
  %s1 = call reassoc float @llvm.fmuladd.f32(float %x, float %x, float %s)
  %s2 = call reassoc float @llvm.fmuladd.f32(float %x, float %y, float %s1)
  %j = add nuw nsw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %l, label %o

o:
  %s2.lcssa = phi float [ %s2, %l ], [ %6, %middle.block ]
  ret float %s2.lcssa
}
