; EXPECT: unknown
; REASON: no run shows all that
; WHY: The sides differ at vscale 32, for -0.

define float @src_late(float %a) {
  %v = call i64 @llvm.vscale.i64()
  %t = icmp eq i64 %v, 32
  %r = fadd float %a, 0.0
  %s = select i1 %t, float %r, float %r
  ret float %s
}

define float @tgt_late(float %a) {
  %v = call i64 @llvm.vscale.i64()
  %t = icmp eq i64 %v, 32
  %r = fadd float %a, 0.0
  %s = select i1 %t, float %a, float %r
  ret float %s
}

declare i64 @llvm.vscale.i64()
