; Run by lli, this asks LLVM itself for its intrinsics. It prints the declaration of each, or only
; the name of one that is overloaded.
@empty = constant [1 x i8] zeroinitializer
@last = constant [15 x i8] c"llvm.xcore.zext"

declare ptr @LLVMModuleCreateWithName(ptr)
declare i32 @LLVMLookupIntrinsicID(ptr, i64)
declare i32 @LLVMIntrinsicIsOverloaded(i32)
declare ptr @LLVMIntrinsicGetName(i32, ptr)
declare ptr @LLVMGetIntrinsicDeclaration(ptr, i32, ptr, i64)
declare ptr @LLVMPrintValueToString(ptr)
declare void @LLVMDeleteFunction(ptr)
declare i32 @puts(ptr)

define i32 @main() {
entry:
  %length = alloca i64
  %module = call ptr @LLVMModuleCreateWithName(ptr @empty)
  %last = call i32 @LLVMLookupIntrinsicID(ptr @last, i64 15)
  br label %loop
loop:
  %id = phi i32 [ 1, %entry ], [ %next, %print ]
  %overloaded = call i32 @LLVMIntrinsicIsOverloaded(i32 %id)
  %fixed = icmp eq i32 %overloaded, 0
  br i1 %fixed, label %declare, label %name
declare:
  %function = call ptr @LLVMGetIntrinsicDeclaration(ptr %module, i32 %id, ptr null, i64 0)
  %declaration = call ptr @LLVMPrintValueToString(ptr %function)
  call void @LLVMDeleteFunction(ptr %function)
  br label %print
name:
  %stem = call ptr @LLVMIntrinsicGetName(i32 %id, ptr %length)
  br label %print
print:
  %text = phi ptr [ %declaration, %declare ], [ %stem, %name ]
  call i32 @puts(ptr %text)
  %next = add i32 %id, 1
  %more = icmp ult i32 %id, %last
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}
