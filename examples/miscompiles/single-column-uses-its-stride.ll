; EXPECT: invalid
; KIND: ub
; WHY: The stride of a single column plays no part, but its poison now reaches the address.

define <2 x float> @src(ptr %p, i64 %stride) {
  %r = call <2 x float> @llvm.matrix.column.major.load.v2f32.i64(ptr %p, i64 %stride, i1 false, i32 2, i32 1)
  ret <2 x float> %r
}

define <2 x float> @tgt(ptr %p, i64 %stride) {
  %vec.start = mul i64 0, %stride
  %vec.gep = getelementptr float, ptr %p, i64 %vec.start
  %col.load = load <2 x float>, ptr %vec.gep, align 4
  ret <2 x float> %col.load
}
