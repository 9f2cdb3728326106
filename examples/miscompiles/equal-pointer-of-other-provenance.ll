; EXPECT: invalid
; KIND: ub
; WHY: A pointer that is equal to @total may be the end of the array before it, which @total cannot reach.

@total = global float 0.0

define void @src(ptr %limit, float %v) {
entry:
  %same = icmp eq ptr %limit, @total
  br i1 %same, label %then, label %end

then:
  %last = getelementptr float, ptr %limit, i64 -1
  store float %v, ptr %last
  br label %end

end:
  ret void
}

define void @tgt(ptr %limit, float %v) {
entry:
  %same = icmp eq ptr %limit, @total
  br i1 %same, label %then, label %end

then:
  store float %v, ptr getelementptr (i8, ptr @total, i64 -4), align 4
  br label %end

end:
  ret void
}
