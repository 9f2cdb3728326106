; EXPECT: invalid
; KIND: value
; WHY: The source splats one NaN. The lanes of the target choose apart, which shows from two lanes on.

define <vscale x 1 x float> @src(float %x) {
  %sum = fadd float %x, 1.0
  %first = insertelement <vscale x 1 x float> poison, float %sum, i32 0
  %r = shufflevector <vscale x 1 x float> %first, <vscale x 1 x float> poison, <vscale x 1 x i32> zeroinitializer
  ret <vscale x 1 x float> %r
}

define <vscale x 1 x float> @tgt(float %x) {
  %first = insertelement <vscale x 1 x float> poison, float %x, i32 0
  %splat = shufflevector <vscale x 1 x float> %first, <vscale x 1 x float> poison, <vscale x 1 x i32> zeroinitializer
  %r = fadd <vscale x 1 x float> %splat, splat (float 1.0)
  ret <vscale x 1 x float> %r
}
