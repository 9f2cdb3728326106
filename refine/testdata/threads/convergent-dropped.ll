; EXPECT: invalid
; KIND: attributes
; WHY: Without the attribute a caller may move the barrier.

define void @src_attribute() convergent {
  call void @barrier()
  ret void
}

define void @tgt_attribute() {
  call void @barrier()
  ret void
}

declare float @wave(float) convergent memory(none) nounwind willreturn
declare void @barrier() convergent nounwind willreturn
