; Variables on the stack, which become phis only where no access is undefined.
; MISS: store i32 %next, ptr %i, align 4 => store i32 %next, ptr %i, align 8
; MISS: %next = add i32 %k, 1 => %next = add i32 %k, 1 | call void @llvm.lifetime.end.p0(ptr %sum)
; MISS: %next = add i32 %k, 1 => %next = add i32 %k, 1 | call void @llvm.lifetime.start.p0(ptr %sum)
; MISS: %old = load float, ptr %sum, align 4 => %old = load float, ptr %sum, align 4, !noundef !{}
; MISS: store float 0.0, ptr %sum, align 4 => store i32 0, ptr %i, align 4
; MISS: store ptr %on, ptr %p => store ptr %q, ptr %p

define float @src(ptr %x, i32 noundef %n) {
entry:
  %p = alloca ptr, align 8
  %i = alloca i32, align 4
  %sum = alloca float, align 4
  store ptr %x, ptr %p, align 8
  store i32 0, ptr %i, align 4
  call void @llvm.lifetime.start.p0(ptr %sum)
  store float 0.0, ptr %sum, align 4
  br label %test
test:
  %k = load i32, ptr %i, align 4
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %exit
body:
  %q = load ptr, ptr %p, align 8
  %u = load float, ptr %q, align 4
  %old = load float, ptr %sum, align 4
  %new = fadd float %old, %u
  store float %new, ptr %sum, align 4
  store float %new, ptr %q, align 4
  %on = getelementptr inbounds float, ptr %q, i64 1
  store ptr %on, ptr %p, align 8
  %next = add i32 %k, 1
  store i32 %next, ptr %i, align 4
  br label %test
exit:
  %r = load float, ptr %sum, align 4
  call void @llvm.lifetime.end.p0(ptr %sum)
  ret float %r
}

define float @tgt(ptr %x, i32 noundef %n) {
entry:
  %p = alloca ptr, align 8
  %i = alloca i32, align 4
  %sum = alloca float, align 4
  store ptr %x, ptr %p, align 8
  store i32 0, ptr %i, align 4
  call void @llvm.lifetime.start.p0(ptr %sum)
  store float 0.0, ptr %sum, align 4
  br label %test
test:
  %k = load i32, ptr %i, align 4
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %exit
body:
  %q = load ptr, ptr %p, align 8
  %u = load float, ptr %q, align 4
  %old = load float, ptr %sum, align 4
  %new = fadd float %u, %old
  store float %new, ptr %sum, align 4
  store float %new, ptr %q, align 4
  %on = getelementptr inbounds float, ptr %q, i64 1
  store ptr %on, ptr %p, align 8
  %next = add i32 %k, 1
  store i32 %next, ptr %i, align 4
  br label %test
exit:
  %r = load float, ptr %sum, align 4
  call void @llvm.lifetime.end.p0(ptr %sum)
  ret float %r
}
