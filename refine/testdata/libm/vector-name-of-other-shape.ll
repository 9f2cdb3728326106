; EXPECT: invalid
; KIND: ub
; WHY: The name is that of a function with other lanes or parameters.

define <2 x float> @src_veclib_width(<2 x float> %v) {
  %r = call <2 x float> @llvm.sin.v2f32(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @tgt_veclib_width(<2 x float> %v) {
  %r = call <2 x float> @_ZGVnN4v_sinf(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @src_veclib_amd(<2 x float> %v) {
  %r = call <2 x float> @llvm.sin.v2f32(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @tgt_veclib_amd(<2 x float> %v) {
  %r = call <2 x float> @amd_vrd2_sin(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @src_veclib_armpl(<2 x float> %v) {
  %r = call <2 x float> @llvm.sin.v2f32(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @tgt_veclib_armpl(<2 x float> %v) {
  %r = call <2 x float> @armpl_vsinq_f64(<2 x float> %v) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @src_veclib_uniform(<2 x float> %v, <2 x float> %w) {
  %r = call <2 x float> @llvm.pow.v2f32(<2 x float> %v, <2 x float> %w) memory(none) nounwind willreturn
  ret <2 x float> %r
}

define <2 x float> @tgt_veclib_uniform(<2 x float> %v, <2 x float> %w) {
  %r = call <2 x float> @_ZGVnN2vu_powf(<2 x float> %v, <2 x float> %w) memory(none) nounwind willreturn
  ret <2 x float> %r
}

declare <2 x float> @llvm.sin.v2f32(<2 x float>)
declare <2 x float> @_ZGVnN4v_sinf(<2 x float>) nounwind willreturn
declare <2 x float> @amd_vrd2_sin(<2 x float>) nounwind willreturn
declare <2 x float> @armpl_vsinq_f64(<2 x float>) nounwind willreturn
declare <2 x float> @llvm.pow.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @_ZGVnN2vu_powf(<2 x float>, <2 x float>) nounwind willreturn
