; EXPECT: unsupported
; REASON: a pair that grows past the limit of 500000 terms
; WHY: One instruction passes the limit on terms.

define <1024 x i4096> @src(<1024 x i4096> %x) {
 %r = call <1024 x i4096> @llvm.ctpop.v1024i4096(<1024 x i4096> %x)
 ret <1024 x i4096> %r
}

define <1024 x i4096> @tgt(<1024 x i4096> %x) {
 %r = call <1024 x i4096> @llvm.ctpop.v1024i4096(<1024 x i4096> %x)
 ret <1024 x i4096> %r
}
