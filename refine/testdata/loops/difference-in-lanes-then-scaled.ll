; EXPECT: conditional
; WHY: The first difference is in a vector lane on one path, and in the remainder on another. It gains no flag there.
define float @src(ptr %p, ptr %q, i64 %n, float %x, float %y) {
entry:
  %v2 = icmp ult i64 0, %n
  br i1 %v2, label %loop1, label %loop1.exit
loop1:
  %loop1.i = phi i64 [ 0, %entry ], [ %loop1.i.next, %loop1.latch ]
  %loop1.carried = phi float [ %y, %entry ], [ %v5, %loop1.latch ]
  %v3 = getelementptr float, ptr %p, i64 %loop1.i
  %v4 = load float, ptr %v3, align 4
  %v5 = fsub reassoc nsz float %loop1.carried, %v4
  br label %loop1.latch
loop1.latch:
  %loop1.i.next = add i64 %loop1.i, 1
  %v6 = icmp ult i64 %loop1.i.next, %n
  br i1 %v6, label %loop1, label %loop1.exit
loop1.exit:
  %v7 = phi float [ %y, %entry ], [ %v5, %loop1.latch ]
  %v8 = fmul float %v7, 0x3FE0000000000000
  ret float %v8
}

define float @tgt(ptr %p, ptr %q, i64 %n, float %x, float %y) {
entry:
  %v2.not = icmp eq i64 %n, 0
  br i1 %v2.not, label %loop1.exit, label %loop1.preheader
loop1.preheader:
  %min.iters.check = icmp ult i64 %n, 4
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph
vector.ph:
  %n.vec = and i64 %n, -4
  %0 = insertelement <2 x float> <float poison, float 0.000000e+00>, float %y, i64 0
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x float> [ %0, %vector.ph ], [ %3, %vector.body ]
  %vec.phi1 = phi <2 x float> [ zeroinitializer, %vector.ph ], [ %4, %vector.body ]
  %1 = getelementptr float, ptr %p, i64 %index
  %2 = getelementptr i8, ptr %1, i64 8
  %wide.load = load <2 x float>, ptr %1, align 4
  %wide.load2 = load <2 x float>, ptr %2, align 4
  %3 = fsub nsz reassoc <2 x float> %vec.phi, %wide.load
  %4 = fsub nsz reassoc <2 x float> %vec.phi1, %wide.load2
  %index.next = add nuw i64 %index, 4
  %5 = icmp eq i64 %index.next, %n.vec
  br i1 %5, label %middle.block, label %vector.body
middle.block:
  %bin.rdx = fadd nsz reassoc <2 x float> %4, %3
  %6 = call nsz reassoc float @llvm.vector.reduce.fadd.v2f32(float 0.000000e+00, <2 x float> %bin.rdx)
  %cmp.n = icmp eq i64 %n, %n.vec
  br i1 %cmp.n, label %loop1.exit.loopexit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %loop1.preheader ]
  %bc.merge.rdx = phi float [ %6, %middle.block ], [ %y, %loop1.preheader ]
  br label %loop1
loop1:
  %loop1.i = phi i64 [ %loop1.i.next, %loop1 ], [ %bc.resume.val, %scalar.ph ]
  %loop1.carried = phi float [ %v5, %loop1 ], [ %bc.merge.rdx, %scalar.ph ]
  %v3 = getelementptr float, ptr %p, i64 %loop1.i
  %v4 = load float, ptr %v3, align 4
  %v5 = fsub nsz reassoc float %loop1.carried, %v4
  %loop1.i.next = add i64 %loop1.i, 1
  %v6 = icmp ult i64 %loop1.i.next, %n
  br i1 %v6, label %loop1, label %loop1.exit.loopexit
loop1.exit.loopexit:
  %v5.lcssa = phi float [ %v5, %loop1 ], [ %6, %middle.block ]
  br label %loop1.exit
loop1.exit:
  %v7 = phi float [ %y, %entry ], [ %v5.lcssa, %loop1.exit.loopexit ]
  %v8 = fmul float %v7, 5.000000e-01
  ret float %v8
}
