; EXPECT: unknown
; REASON: the threads that make a convergent call
; WHY: Other threads take part in the call, also those that do not use its result.

define i32 @src_poison_where_unused(i32 %n) convergent {
  %y = add i32 %n, 1
  %r = call i32 @cvs(i32 %y)
  %e = icmp eq i32 %n, 2147483647
  br i1 %e, label %A, label %B
A:
  ret i32 0
B:
  ret i32 %r
}

define i32 @tgt_poison_where_unused(i32 %n) convergent {
  %y = add nsw i32 %n, 1
  %r = call i32 @cvs(i32 %y)
  %e = icmp eq i32 %n, 2147483647
  br i1 %e, label %A, label %B
A:
  ret i32 0
B:
  ret i32 %r
}

define i32 @src_chosen_argument() convergent {
  %b = call i32 @cvs(i32 0)
  ret i32 %b
}

define i32 @tgt_chosen_argument() convergent {
  %b = call i32 @cvs(i32 0)
  %f = freeze i32 poison
  %r = call i32 @cvs(i32 %f)
  %z = icmp eq i32 %f, 0
  %s = select i1 %z, i32 %r, i32 %b
  ret i32 %s
}

define i32 @src_chosen_path(i32 %n) convergent {
  %b = call i32 @cv(i32 %n)
  ret i32 %b
}

define i32 @tgt_chosen_path(i32 %n) convergent {
  %b = call i32 @cv(i32 %n)
  %f = freeze i1 poison
  br i1 %f, label %A, label %B
A:
  ret i32 %b
B:
  %r = call i32 @cv(i32 %n)
  ret i32 %r
}

define i32 @src_chosen_barrier() convergent {
  %f = freeze i1 poison
  br i1 %f, label %A, label %B
A:
  call void @bar()
  ret i32 0
B:
  call void @bar()
  ret i32 0
}

define i32 @tgt_chosen_barrier() convergent {
  %f = freeze i1 poison
  br i1 %f, label %A, label %B
A:
  %g = freeze i1 poison
  br i1 %g, label %X, label %Y
X:
  call void @bar()
  ret i32 0
Y:
  call void @bar()
  ret i32 0
B:
  call void @bar()
  ret i32 0
}

define i32 @src_past_an_event(i32 %n, i1 noundef %c) convergent {
  %r = call i32 @cv(i32 %n)
  call void @k(i1 %c)
  ret i32 %r
}

define i32 @tgt_past_an_event(i32 %n, i1 noundef %c) convergent {
  call void @k(i1 %c)
  %r = call i32 @cv(i32 %n)
  ret i32 %r
}

declare i32 @cv(i32) convergent memory(none) nounwind willreturn
declare i32 @cvs(i32) convergent speculatable memory(none) nounwind willreturn
declare void @bar() convergent nounwind willreturn
declare void @k(i1) nounwind willreturn memory(inaccessiblemem: readwrite)
