; EXPECT: invalid
; KIND: call
; WHY: To add +0 changes -0.

define float @src(ptr %p) {
  %v = atomicrmw fsub ptr %p, float 0.0 monotonic
  ret float %v
}

define float @tgt(ptr %p) {
  %v = atomicrmw fadd ptr %p, float 0.0 monotonic
  ret float %v
}
