; EXPECT: invalid
; KIND: ub
; WHY: The target branches on the root, which is poison for a poison argument.

target triple = "x86_64-unknown-linux-gnu"

declare float @sqrtf(float)

define float @src(float %x) {
  %r = call float @sqrtf(float %x)
  ret float %r
}

define float @tgt(float %x) {
  %r = call float @sqrtf(float %x) memory(none)
  %1 = fcmp oge float %x, 0.000000e+00
  br i1 %1, label %.split, label %call.sqrt

call.sqrt:
  %2 = call float @sqrtf(float %x)
  br label %.split

.split:
  %3 = phi float [ %r, %0 ], [ %2, %call.sqrt ]
  ret float %3
}
