; EXPECT: valid
; WHY: Exactly one bit pattern is -0.0, and is.fpclass looks at the bits without flushing subnormals.

define i1 @src(half %v) #0 {
  %bits = bitcast half %v to i16
  %out = icmp eq i16 %bits, -32768
  ret i1 %out
}

define i1 @tgt(half %v) #0 {
  %out = call i1 @llvm.is.fpclass.f16(half %v, i32 32)
  ret i1 %out
}

declare i1 @llvm.is.fpclass.f16(half, i32)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
