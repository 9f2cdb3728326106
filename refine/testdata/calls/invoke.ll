; EXPECT: valid
; WHY: Each exception takes the same way.

define void @src_only_resumes() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define void @tgt_only_resumes() personality ptr @personality {
  call void @f()
  ret void
}

define void @src_never_unwinds() personality ptr @personality {
  invoke void @quiet() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  call void @g()
  resume { ptr, i32 } %l
}

define void @tgt_never_unwinds() personality ptr @personality {
  call void @quiet()
  ret void
}

define float @src_result(float %x) personality ptr @personality {
  %r = invoke float @h(float %x) to label %ok unwind label %bad
ok:
  %m = fmul float %r, 1.0
  ret float %m
bad:
  %l = landingpad { ptr, i32 } catch ptr null
  ret float 0.0
}

define float @tgt_result(float %x) nounwind personality ptr @personality {
  %r = invoke float @h(float %x) to label %ok unwind label %bad
ok:
  ret float %r
bad:
  %l = landingpad { ptr, i32 } catch ptr null
  ret float 0.0
}

define i32 @src_inlined() personality ptr @personality {
  invoke void @twice() to label %ok unwind label %bad
ok:
  ret i32 0
bad:
  %l = landingpad { ptr, i32 } catch ptr @type
  ret i32 1
}

define i32 @tgt_inlined() personality ptr @personality {
  invoke void @f() to label %next unwind label %bad
next:
  invoke void @g() to label %ok unwind label %bad
ok:
  ret i32 0
bad:
  %l = landingpad { ptr, i32 } catch ptr @type
  ret i32 1
}

declare i32 @personality(...)
declare void @f()
declare void @g()
declare float @h(float)
declare void @quiet() nounwind
@type = external constant ptr
define void @twice() {
  call void @f()
  call void @g()
  ret void
}
