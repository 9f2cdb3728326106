; EXPECT: unknown
; REASON: may never end
; WHY: For some counts the source never returns, and the target does.

define void @src_odd(i32 %n) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %j = add i32 %i, 2
  %k = icmp ne i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_odd(i32 %n) {
  ret void
}

define void @src_greatest(i32 %n) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%j, %h]
  %j = add i32 %i, 1
  %k = icmp ule i32 %j, %n
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_greatest(i32 %n) {
  ret void
}

define void @src_float(double %x) {
e:
  br label %h
h:
  %i = phi double [0.0, %e], [%j, %h]
  %j = fadd double %i, 1.0
  %k = fcmp olt double %j, %x
  br i1 %k, label %h, label %o
o:
  ret void
}

define void @tgt_float(double %x) {
  ret void
}
