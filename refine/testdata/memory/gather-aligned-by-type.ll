; EXPECT: invalid
; KIND: ub
; WHY: An alignment of 0 is that of the element.

define <2 x i32> @src_gather0(<2 x ptr> %p, <2 x i1> %m) {
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %p, i32 1, <2 x i1> %m, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}

define <2 x i32> @tgt_gather0(<2 x ptr> %p, <2 x i1> %m) {
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %p, i32 0, <2 x i1> %m, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}

declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
