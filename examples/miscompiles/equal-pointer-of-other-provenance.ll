; EXPECT: invalid
; KIND: memory
; WHY: A pointer that is equal to @total may be based on another object, which it may then access alone.

@total = global float 0.0

define void @src(ptr %cell, float %v) {
entry:
  %same = icmp eq ptr %cell, @total
  br i1 %same, label %then, label %end

then:
  store float %v, ptr %cell
  br label %end

end:
  ret void
}

define void @tgt(ptr %cell, float %v) {
entry:
  %same = icmp eq ptr %cell, @total
  br i1 %same, label %then, label %end

then:
  store float %v, ptr @total, align 4
  br label %end

end:
  ret void
}
