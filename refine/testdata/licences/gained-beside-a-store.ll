; EXPECT: invalid
; KIND: flags
; WHY: The target gains reassoc on two strict additions, which instcombine then folds to %x (opt-22).
define float @src(float %x, float %y, ptr %p) {
  %d = fadd reassoc nsz float %y, %y
  store float %d, ptr %p
  %a = fadd nsz float %x, 0x4168000000000000
  %b = fadd nsz float %a, 0xC168000000000000
  ret float %b
}
define float @tgt(float %x, float %y, ptr %p) {
  %d = fadd reassoc nsz float %y, %y
  store float %d, ptr %p
  %1 = fadd reassoc nsz float %x, 0x4168000000000000
  %2 = fadd reassoc nsz float %1, 0xC168000000000000
  ret float %2
}
