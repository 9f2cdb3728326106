; EXPECT: unknown
; REASON: whether a volatile access changes its place
; WHY: A volatile load may change its place, so a caller must not be told that the place stays as it is.

@g = global float 0.0

define float @src_parameter(ptr %p) {
  %r = load volatile float, ptr %p
  ret float %r
}

define float @tgt_parameter(ptr readonly %p) {
  %r = load volatile float, ptr %p
  ret float %r
}

define float @src_global() {
  %r = load volatile float, ptr @g
  ret float %r
}

define float @tgt_global() memory(read, inaccessiblemem: readwrite) {
  %r = load volatile float, ptr @g
  ret float %r
}
