; EXPECT: invalid
; KIND: poison
; WHY: Without nnan or ninf, a callee may ignore a poison argument.

define float @src_nsz() {
  %r = call nsz float @f(float poison)
  ret float %r
}

define float @tgt_nsz() {
  %r = call nsz float @f(float poison)
  ret float poison
}

declare float @f(float)
