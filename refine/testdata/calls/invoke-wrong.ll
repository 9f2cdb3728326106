; EXPECT: invalid
; KIND: call | memory | attributes | poison
; WHY: The sides differ where the callee unwinds.

define void @src_cleanup_dropped() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  call void @g()
  resume { ptr, i32 } %l
}

define void @tgt_cleanup_dropped() personality ptr @personality {
  call void @f()
  ret void
}

define void @src_swallowed() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define void @tgt_swallowed() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  ret void
}

define void @src_store_lost(ptr %p) personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  store float 1.0, ptr %p
  resume { ptr, i32 } %l
}

define void @tgt_store_lost(ptr %p) personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define void @src_nounwind() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define void @tgt_nounwind() nounwind personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define i32 @src_catches_less() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret i32 0
bad:
  %l = landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

define i32 @tgt_catches_less() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret i32 0
bad:
  %l = landingpad { ptr, i32 } catch ptr @type
  ret i32 1
}

define void @src_other_exception() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define void @tgt_other_exception() personality ptr @personality {
  invoke void @f() to label %ok unwind label %bad
ok:
  ret void
bad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } zeroinitializer
}

declare i32 @personality(...)
declare void @f()
declare void @g()
declare float @h(float)
declare void @quiet() nounwind
@type = external constant ptr
