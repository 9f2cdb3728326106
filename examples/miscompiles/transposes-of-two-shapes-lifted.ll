; EXPECT: invalid
; KIND: value
; WHY: The transposes have different shapes, so one transpose of the sum cannot stand for both.

define <6 x float> @src(<6 x float> %a, <6 x float> %b) {
  %s = call <6 x float> @llvm.matrix.transpose.v6f32(<6 x float> %a, i32 2, i32 3)
  %t = call <6 x float> @llvm.matrix.transpose.v6f32(<6 x float> %b, i32 3, i32 2)
  %r = fadd <6 x float> %s, %t
  ret <6 x float> %r
}

define <6 x float> @tgt(<6 x float> %a, <6 x float> %b) {
  %split = shufflevector <6 x float> %a, <6 x float> poison, <2 x i32> <i32 0, i32 1>
  %split1 = shufflevector <6 x float> %a, <6 x float> poison, <2 x i32> <i32 2, i32 3>
  %split2 = shufflevector <6 x float> %a, <6 x float> poison, <2 x i32> <i32 4, i32 5>
  %split3 = shufflevector <6 x float> %b, <6 x float> poison, <2 x i32> <i32 0, i32 1>
  %split4 = shufflevector <6 x float> %b, <6 x float> poison, <2 x i32> <i32 2, i32 3>
  %split5 = shufflevector <6 x float> %b, <6 x float> poison, <2 x i32> <i32 4, i32 5>
  %1 = fadd <2 x float> %split, %split3
  %2 = fadd <2 x float> %split1, %split4
  %3 = fadd <2 x float> %split2, %split5
  %4 = extractelement <2 x float> %1, i64 0
  %5 = insertelement <3 x float> poison, float %4, i64 0
  %6 = extractelement <2 x float> %2, i64 0
  %7 = insertelement <3 x float> %5, float %6, i64 1
  %8 = extractelement <2 x float> %3, i64 0
  %9 = insertelement <3 x float> %7, float %8, i64 2
  %10 = extractelement <2 x float> %1, i64 1
  %11 = insertelement <3 x float> poison, float %10, i64 0
  %12 = extractelement <2 x float> %2, i64 1
  %13 = insertelement <3 x float> %11, float %12, i64 1
  %14 = extractelement <2 x float> %3, i64 1
  %15 = insertelement <3 x float> %13, float %14, i64 2
  %16 = shufflevector <3 x float> %9, <3 x float> %15, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  ret <6 x float> %16
}
