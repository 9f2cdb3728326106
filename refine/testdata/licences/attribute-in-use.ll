; EXPECT: conditional
; WHY: The attribute stands for the flag that the fold needs.

define float @src_minus_itself(float %x, float %y, float %z) "no-nans-fp-math"="true" {
  %r = fsub float %x, %x
  ret float %r
}

define float @tgt_minus_itself(float %x, float %y, float %z) "no-nans-fp-math"="true" {
  ret float 0.0
}

define float @src_nsz_phi(float %x, i1 noundef %c) "no-signed-zeros-fp-math"="true" {
  %a = alloca float
  store float %x, ptr %a
  br i1 %c, label %t, label %e
t:
  store float 1.0, ptr %a
  br label %e
e:
  %r = load float, ptr %a
  ret float %r
}

define float @tgt_nsz_phi(float %x, i1 noundef %c) "no-signed-zeros-fp-math"="true" {
s:
  br i1 %c, label %t, label %e
t:
  br label %e
e:
  %r = phi nsz float [ %x, %s ], [ 1.0, %t ]
  ret float %r
}
