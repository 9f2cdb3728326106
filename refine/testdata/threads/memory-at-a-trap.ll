; EXPECT: unknown
; REASON: seen at a trap
; WHY: A handler may look at memory.

define i32 @src_other_value() {
  store i32 1, ptr @g
  call void @llvm.trap()
  unreachable
}

define i32 @tgt_other_value() {
  store i32 2, ptr @g
  call void @llvm.trap()
  unreachable
}

declare void @llvm.trap()
@g = global i32 0
