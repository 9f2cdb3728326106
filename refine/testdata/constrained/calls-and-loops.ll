; EXPECT: invalid
; KIND: value | memory | call
; WHY: A call may change the rounding mode or test the flags, and a loop's exceptions count.

define double @src_merged(double %x, double %y) strictfp {
  %a = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void @other() strictfp
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_merged(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void @other() strictfp
  ret double %r
}

define double @src_moved(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.frem(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @other() strictfp
  ret double %r
}

define double @tgt_moved(double %x, double %y) strictfp {
  call void @other() strictfp
  %r = call double @llvm.experimental.constrained.frem(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define void @src_dropped_in_a_loop(double %x, i32 %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %r = call double @llvm.experimental.constrained.sqrt(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

define void @tgt_dropped_in_a_loop(double %x, i32 %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

define void @src_hoisted(double %x, i32 %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %r = call double @llvm.experimental.constrained.fadd(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void @use(double %r) strictfp
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

define void @tgt_hoisted(double %x, i32 %n) strictfp {
entry:
  %r = call double @llvm.experimental.constrained.fadd(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @use(double %r) strictfp
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @other()
declare void @use(double)
