; EXPECT: unsupported
; REASON: objects that do not fit in memory
; WHY: An object that cannot exist must not make the proof vacuous.

target datalayout = "p:32:32"

define float @src(float %x) {
  ret float %x
}
define float @tgt(float %x) {
  %p = alloca [3000000000 x i8]
  store i8 0, ptr %p
  ret float 0.0
}
