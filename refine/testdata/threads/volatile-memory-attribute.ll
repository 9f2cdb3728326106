; EXPECT: invalid
; KIND: attributes
; WHY: A volatile load may modify inaccessible state (LangRef); opt infers readwrite for argmem and inaccessiblemem.
define float @src(ptr %p) {
  %c = load volatile float, ptr %p
  ret float %c
}
define float @tgt(ptr %p) memory(argmem: read) nounwind willreturn {
  %c = load volatile float, ptr %p
  ret float %c
}
