; EXPECT: invalid
; KIND: poison | value
; WHY: A lane that is masked off holds some value.

define <2 x double> @src_poison(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %r = call <2 x double> @_ZGVbM2v_sin(<2 x double> %x, <2 x i1> %m)
  ret <2 x double> %r
}

define <2 x double> @tgt_poison(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %a = call <2 x double> @_ZGVbM2v_sin(<2 x double> %x, <2 x i1> %m)
  %r = select <2 x i1> %m, <2 x double> %a, <2 x double> poison
  ret <2 x double> %r
}

define <2 x double> @src_branch(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %a = call <2 x double> @_ZGVbM2v_sin(<2 x double> %x, <2 x i1> <i1 true, i1 false>)
  %e = extractelement <2 x double> %a, i32 1
  %c = fcmp olt double %e, 0.0
  br i1 %c, label %k, label %k
k:
  %r = fadd <2 x double> %x, %y
  ret <2 x double> %r
}

define <2 x double> @tgt_branch(<2 x double> %x, <2 x double> %y, double %z, <2 x i1> %m) {
  %r = fsub <2 x double> %x, %y
  ret <2 x double> %r
}

declare <2 x double> @_ZGVbM2v_sin(<2 x double>, <2 x i1>)
