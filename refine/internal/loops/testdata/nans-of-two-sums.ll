; Two regrouped NaNs need not have the same bits, however those are read.
; MISS: %z = call i32 @bits(float %s1) => %z = call i32 @bits(float %t1)
; MISS: %z = call i32 @bits(float %s1) => %z = call i32 @bits(float %s)
; MISS: store float %s1, ptr %cell => store float %t1, ptr %cell
; MISS: store float %t1, ptr %out => %either = select i1 %both, float %s1, float %t1 | store float %either, ptr %out
; MISS: store float %t1, ptr %out => %fixed = select i1 %both, float 0x7FF8000000000000, float %t1 | store float %fixed, ptr %out

define internal i32 @bits(float %x) {
  %b = bitcast float %x to i32
  ret i32 %b
}

define i1 @src(i64 noundef %n, float noundef %x, float noundef %y, ptr %out) {
entry:
  %cell = alloca float
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %t = phi float [ 1.0, %entry ], [ %t1, %loop ]
  %part = fadd reassoc float %s, %x
  %s1 = fadd reassoc float %part, %y
  %t1 = fadd reassoc float %t, %y
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %first = fcmp uno float %s1, 0.0
  %second = fcmp uno float %t1, 0.0
  %earlier = fcmp uno float %s, 0.0
  %two = and i1 %first, %second
  %both = and i1 %two, %earlier
  store float %s1, ptr %cell
  %same = getelementptr i8, ptr %cell, i64 0
  %w = load i32, ptr %same
  %z = call i32 @bits(float %s1)
  %differ = icmp ne i32 %w, %z
  %r = and i1 %both, %differ
  store float %t1, ptr %out
  %next.out = getelementptr float, ptr %out, i64 1
  store float %t1, ptr %next.out
  ret i1 %r
}

define i1 @tgt(i64 noundef %n, float noundef %x, float noundef %y, ptr %out) {
entry:
  %cell = alloca float
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %t = phi float [ 1.0, %entry ], [ %t1, %loop ]
  %part = fadd reassoc float %s, %y
  %s1 = fadd reassoc float %part, %x
  %t1 = fadd reassoc float %t, %y
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %first = fcmp uno float %s1, 0.0
  %second = fcmp uno float %t1, 0.0
  %earlier = fcmp uno float %s, 0.0
  %two = and i1 %first, %second
  %both = and i1 %two, %earlier
  store float %s1, ptr %cell
  %same = getelementptr i8, ptr %cell, i64 0
  %w = load i32, ptr %same
  %z = call i32 @bits(float %s1)
  %differ = icmp ne i32 %w, %z
  %r = and i1 %both, %differ
  store float %t1, ptr %out
  %next.out = getelementptr float, ptr %out, i64 1
  store float %t1, ptr %next.out
  ret i1 %r
}
