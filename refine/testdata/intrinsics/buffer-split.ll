; EXPECT: conditional
; WHY: An element of a buffer is taken to be the same when it is loaded alone.

target datalayout = "e-p8:128:128:128:48-ni:8"
target triple = "amdgcn-amd-amdhsa"

declare <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) readonly captures(none), i32, i32, i32) nounwind willreturn memory(argmem: read)
declare float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) readonly captures(none), i32, i32, i32) nounwind willreturn memory(argmem: read)

define float @src_element(ptr addrspace(8) %s, i32 %o) {
  %v = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %s, i32 %o, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i64 2
  ret float %r
}

define float @tgt_element(ptr addrspace(8) %s, i32 %o) {
  %p = add i32 %o, 8
  %r = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %s, i32 %p, i32 0, i32 0)
  ret float %r
}
