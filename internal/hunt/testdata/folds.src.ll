define float @halve(float %x) {
  %r = fdiv float %x, 2.0
  ret float %r
}

define i1 @compare_widened(half %x, half %y) {
  %a = fpext half %x to float
  %b = fpext half %y to float
  %r = fcmp olt float %a, %b
  ret i1 %r
}

define double @signs_cancel(double %x, double %y) {
  %a = fneg double %x
  %b = fneg double %y
  %r = fmul nnan double %a, %b
  ret double %r
}

define i1 @is_infinite(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 516)
  ret i1 %r
}

define half @narrow_floor(half %x) {
  %w = fpext half %x to float
  %f = call float @llvm.floor.f32(float %w)
  %r = fptrunc float %f to half
  ret half %r
}

define float @pick_sign(float %x) {
  %bits = bitcast float %x to i32
  %negative = icmp slt i32 %bits, 0
  %r = select i1 %negative, float -4.0, float 4.0
  ret float %r
}
