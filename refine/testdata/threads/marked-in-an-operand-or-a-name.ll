; EXPECT: unknown
; REASON: @llvm.amdgcn.
; WHY: The first is convergent though speculatable, and the second volatile by its last operand.

define i32 @src_whole_wave(i32 %n, i1 noundef %c) convergent {
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %n)
  br i1 %c, label %A, label %B
A:
  ret i32 %r
B:
  ret i32 0
}

define i32 @tgt_whole_wave(i32 %n, i1 noundef %c) convergent {
  br i1 %c, label %A, label %B
A:
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %n)
  ret i32 %r
B:
  ret i32 0
}

define i32 @src_volatile_buffer(i32 %n) convergent {
  %a1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> zeroinitializer, i32 %n, i32 0, i32 -2147483648)
  %a2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> zeroinitializer, i32 %n, i32 0, i32 -2147483648)
  ret i32 %a2
}

define i32 @tgt_volatile_buffer(i32 %n) convergent {
  %a1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> zeroinitializer, i32 %n, i32 0, i32 -2147483648)
  ret i32 %a1
}

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32) nounwind willreturn memory(read)
