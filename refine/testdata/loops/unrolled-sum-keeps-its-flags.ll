; EXPECT: valid
; WHY: Unrolling gains no flag. Every sum of the source has reassoc, so a gain that the comparison finds is no proof.
define float @src(ptr nonnull %p, ptr %q, i64 %n, float %x, float %y) {
entry:
  %v1 = fcmp olt float %y, %x
  %v2 = select i1 %v1, ptr %p, ptr %q
  %v3 = getelementptr inbounds float, ptr %v2, i64 1
  %v4 = load i16, ptr %v3, align 1
  %v5 = getelementptr inbounds float, ptr %q, i64 1
  store i16 %v4, ptr %v5, align 1
  br label %loop6
loop6:
  %loop6.i = phi i64 [ 0, %entry ], [ %loop6.i.next, %loop6.latch ]
  %loop6.carried = phi float [ %x, %entry ], [ %v11, %loop6.latch ]
  %loop6.walker = phi ptr [ %q, %entry ], [ %loop6.walker.next, %loop6.latch ]
  %v7 = icmp ult i64 %loop6.i, %n
  br i1 %v7, label %loop6.body, label %loop6.exit
loop6.body:
  %v8 = load float, ptr %loop6.walker, align 4
  %v9 = fadd reassoc nsz float %v8, %loop6.carried
  %v10 = fadd reassoc nsz float %v9, %x
  %v11 = fmul float %v10, 0xBFF0000000000000
  br label %loop6.latch
loop6.latch:
  %loop6.walker.next = getelementptr inbounds float, ptr %loop6.walker, i64 1
  %loop6.i.next = add nuw nsw i64 %loop6.i, 1
  br label %loop6
loop6.exit:
  %v12 = phi float [ %loop6.carried, %loop6 ]
  ret float %v12
}

define float @tgt(ptr nonnull %p, ptr %q, i64 %n, float %x, float %y) {
entry:
  %v1 = fcmp olt float %y, %x
  %v2 = select i1 %v1, ptr %p, ptr %q
  %v3 = getelementptr inbounds float, ptr %v2, i64 1
  %v4 = load i16, ptr %v3, align 1
  %v5 = getelementptr inbounds float, ptr %q, i64 1
  store i16 %v4, ptr %v5, align 1
  %v71 = icmp ult i64 0, %n
  br i1 %v71, label %loop6.body.lr.ph, label %loop6.exit
loop6.body.lr.ph:
  %0 = add i64 %n, -1
  %xtraiter = and i64 %n, 1
  %1 = icmp ult i64 %0, 1
  br i1 %1, label %loop6.body.epil.preheader, label %loop6.body.lr.ph.new
loop6.body.lr.ph.new:
  %unroll_iter = sub i64 %n, %xtraiter
  br label %loop6.body
loop6.body:
  %loop6.walker4 = phi ptr [ %q, %loop6.body.lr.ph.new ], [ %loop6.walker.next.1, %loop6.body ]
  %loop6.carried3 = phi float [ %x, %loop6.body.lr.ph.new ], [ %v11.1, %loop6.body ]
  %loop6.i2 = phi i64 [ 0, %loop6.body.lr.ph.new ], [ %loop6.i.next.1, %loop6.body ]
  %niter = phi i64 [ 0, %loop6.body.lr.ph.new ], [ %niter.next.1, %loop6.body ]
  %v8 = load float, ptr %loop6.walker4, align 4
  %v9 = fadd nsz reassoc float %v8, %loop6.carried3
  %v10 = fadd nsz reassoc float %v9, %x
  %v11 = fmul float %v10, -1.000000e+00
  %loop6.walker.next = getelementptr inbounds float, ptr %loop6.walker4, i64 1
  %v8.1 = load float, ptr %loop6.walker.next, align 4
  %v9.1 = fadd nsz reassoc float %v8.1, %v11
  %v10.1 = fadd nsz reassoc float %v9.1, %x
  %v11.1 = fmul float %v10.1, -1.000000e+00
  %loop6.walker.next.1 = getelementptr inbounds float, ptr %loop6.walker.next, i64 1
  %loop6.i.next.1 = add nuw nsw i64 %loop6.i2, 2
  %niter.next.1 = add i64 %niter, 2
  %niter.ncmp.1 = icmp ne i64 %niter.next.1, %unroll_iter
  br i1 %niter.ncmp.1, label %loop6.body, label %loop6.loop6.exit_crit_edge.unr-lcssa
loop6.loop6.exit_crit_edge.unr-lcssa:
  %split.ph = phi float [ %v11.1, %loop6.body ]
  %loop6.walker4.unr = phi ptr [ %loop6.walker.next.1, %loop6.body ]
  %loop6.carried3.unr = phi float [ %v11.1, %loop6.body ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %loop6.body.epil.preheader, label %loop6.loop6.exit_crit_edge
loop6.body.epil.preheader:
  %loop6.walker4.epil.init = phi ptr [ %q, %loop6.body.lr.ph ], [ %loop6.walker4.unr, %loop6.loop6.exit_crit_edge.unr-lcssa ]
  %loop6.carried3.epil.init = phi float [ %x, %loop6.body.lr.ph ], [ %loop6.carried3.unr, %loop6.loop6.exit_crit_edge.unr-lcssa ]
  %lcmp.mod6 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod6)
  br label %loop6.body.epil
loop6.body.epil:
  %v8.epil = load float, ptr %loop6.walker4.epil.init, align 4
  %v9.epil = fadd nsz reassoc float %v8.epil, %loop6.carried3.epil.init
  %v10.epil = fadd nsz reassoc float %v9.epil, %x
  %v11.epil = fmul float %v10.epil, -1.000000e+00
  br label %loop6.loop6.exit_crit_edge
loop6.loop6.exit_crit_edge:
  %split = phi float [ %split.ph, %loop6.loop6.exit_crit_edge.unr-lcssa ], [ %v11.epil, %loop6.body.epil ]
  br label %loop6.exit
loop6.exit:
  %v12 = phi float [ %split, %loop6.loop6.exit_crit_edge ], [ %x, %entry ]
  ret float %v12
}
