; EXPECT: valid
; WHY: The same threads take part.

define float @src_beside(float noundef %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %a = call float @wave(float %x)
  %m = fmul float %a, 1.0
  ret float %m
e:
  ret float %x
}

define float @tgt_beside(float noundef %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %a = call float @wave(float %x)
  ret float %a
e:
  ret float %x
}

define float @src_unused(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  ret float %x
}

define float @tgt_unused(float noundef %x, i1 noundef %c) {
  ret float %x
}

define float @src_merged(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  %b = call float @wave(float %x)
  ret float %b
}

define float @tgt_merged(float noundef %x, i1 noundef %c) {
  %a = call float @wave(float %x)
  ret float %a
}

declare float @wave(float) convergent memory(none) nounwind willreturn
declare void @barrier() convergent nounwind willreturn
