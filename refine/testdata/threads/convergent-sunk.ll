; EXPECT: unknown
; REASON: an approximation of poison passed to @wave_sum, the threads that make a convergent call
; WHY: Sinking a convergent call into a branch changes the threads that take part (ConvergentOperations).
declare float @wave_sum(float) convergent memory(none) nounwind willreturn
define float @src(float %x, i1 noundef %c) {
  %v = call float @wave_sum(float %x)
  br i1 %c, label %t, label %e
t:
  ret float %v
e:
  ret float 0.0
}
define float @tgt(float %x, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %v = call float @wave_sum(float %x)
  ret float %v
e:
  ret float 0.0
}
