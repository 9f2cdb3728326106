; EXPECT: unknown
; REASON: the threads that make a convergent call
; WHY: Other threads take part in the call.

define float @src_hoisted(float noundef %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %a = call float @wave(float %x)
  ret float %a
e:
  %b = call float @wave(float %x)
  ret float %b
}

define float @tgt_hoisted(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  ret float %a
}

define void @src_barrier_duplicated(i1 noundef %c) {
  call void @barrier()
  ret void
}

define void @tgt_barrier_duplicated(i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  call void @barrier()
  ret void
e:
  call void @barrier()
  ret void
}

define float @src_merged_with_dominator(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  br i1 %c, label %t, label %e
t:
  %b = call float @wave(float %x)
  ret float %b
e:
  ret float %a
}

define float @tgt_merged_with_dominator(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  ret float %a
}

declare float @wave(float) convergent memory(none) nounwind willreturn
declare void @barrier() convergent nounwind willreturn

define float @src_conv_loop_hoist(float noundef %x, i64 noundef %n) {
s:
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %w = call float @wave(float %x)
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret float %w
}

define float @tgt_conv_loop_hoist(float noundef %x, i64 noundef %n) {
s:
  %w = call float @wave(float %x)
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret float %w
}
