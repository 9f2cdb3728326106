package fastmath

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// The audit in gains.go refutes a gain, but it sees only the values that have an origin, in the first
// iterations of a loop. So a grant that it has not vouched for must show in the text where it came from.

// A lineage holds the outlines of a pair's live instructions that can have a grant.
type lineage struct {
	sketcher
	function       *ir.Function // the source
	source, target []*outline
	absorbs, loops bool
}

func newLineage(source, target *ir.Function, absorbs bool) *lineage {
	l := &lineage{sketcher: sketcher{bits: map[string]int{}}, function: source, absorbs: absorbs, loops: semantics.HasLoop(target)}
	l.source, l.target = liveFloats(l.sketch(source)), liveFloats(l.sketch(target))
	return l
}

func liveFloats(all []*outline) []*outline {
	live := map[*outline]bool{}
	for changed := true; changed; {
		changed = false
		for _, o := range slices.Backward(all) {
			if !live[o] && (mayHaveEffect(o.Instr) || slices.ContainsFunc(o.users, func(user *outline) bool { return live[user] })) {
				live[o], changed = true, true
			}
		}
	}
	return slices.DeleteFunc(all, func(o *outline) bool {
		return !live[o] || !o.rounds && !givesFloats(o.Type) && o.Op != "fcmp" && !isLicensed(o.Instr)
	})
}

func mayHaveEffect(in *ir.Instr) bool {
	if in.Call != nil && in.Type.Kind != ir.VoidType {
		return semantics.MathFunction(in) == "" && !strings.HasPrefix(in.Call.Callee.Name, "llvm.vector.reduce.")
	}
	return in.Type.Kind == ir.VoidType || in.Ordering != ""
}

func (o *outline) resembles(other *outline) bool {
	return o.family == other.family && o.inputs.Cmp(&other.inputs) == 0
}

func (o *outline) sharesSourceWith(other *outline) bool {
	return o.sources.Bit(anywhere)|other.sources.Bit(anywhere) != 0 || new(big.Int).And(&o.sources, &other.sources).Sign() != 0 ||
		o.sources.Sign() == 0 || other.sources.Sign() == 0
}

// readsTheSame reports whether two instructions have the same inputs, constants aside.
func (l *lineage) readsTheSame(x, y *outline) bool {
	differing := new(big.Int).Xor(&x.inputs, &y.inputs)
	return differing.AndNot(differing, &l.constants).Sign() == 0
}

// unchanged returns the instructions that both sides have, and that agree on the grant with all their like.
func (l *lineage) unchanged(g grant) map[*outline]bool {
	all := map[*outline]bool{}
	for _, key := range []func(*outline) uint64{func(o *outline) uint64 { return o.exact }, func(o *outline) uint64 { return o.used }} {
		const inSource, inTarget, granted, strict = 1, 2, 4, 8
		seen := map[uint64]int{}
		for side, outlines := range map[int][]*outline{inSource: l.source, inTarget: l.target} {
			for _, o := range outlines {
				if g.isOn(o.Instr) {
					seen[key(o)] |= side | granted
				} else {
					seen[key(o)] |= side | strict
				}
			}
		}
		for _, o := range slices.Concat(l.source, l.target) {
			all[o] = all[o] || seen[key(o)] == inSource|inTarget|granted || seen[key(o)] == inSource|inTarget|strict
		}
	}
	return all
}

// isKept reports whether the target still has an instruction that lacks the grant, and without it.
func (l *lineage) isKept(s *outline, g grant, unchanged map[*outline]bool) bool {
	return unchanged[s] || slices.ContainsFunc(l.target, func(t *outline) bool { return !g.isOn(t.Instr) && !unchanged[t] && t.resembles(s) })
}

// reach counts the instructions that may only move a value, between one that rounds and the next.
const reach = 4

// isTakenIn reports whether each use of an instruction leads to one with the grant, with no rounding
// between. Unless rounding is set, that one must not round either.
func (l *lineage) isTakenIn(o *outline, g grant, rounding bool, steps int) bool {
	return !isFence(o.Instr) && (l.absorbs || !o.rounds) && steps > 0 && len(o.users) > 0 && !slices.ContainsFunc(o.users, func(user *outline) bool {
		if g.isOn(user.Instr) {
			return user.rounds && !rounding
		}
		return user.rounds || !l.isTakenIn(user, g, rounding, steps-1)
	})
}

// unexplained returns why an instruction of the target may have gained the grant, or nil. Unless the
// proof has rewritten the source, no operation was absorbed by its user.
func (l *lineage) unexplained(g grant, seen coverage, rewritten bool) error {
	unchanged, replaced := l.unchanged(g), l.replaced(g)
	var granted, strict, lost, fed []*outline
	for _, s := range l.source {
		if g.isOn(s.Instr) {
			granted = append(granted, s)
			continue
		}
		strict = append(strict, s)
		if isFence(s.Instr) || !l.isKept(s, g, unchanged) && !l.isTakenIn(s, g, true, reach) {
			lost = append(lost, s)
		} else if !rewritten && s.rounds && !l.isKept(s, g, unchanged) && !l.isTakenIn(s, g, false, reach) {
			fed = append(fed, s)
		}
	}
	isBypassed := slices.ContainsFunc(granted, func(s *outline) bool {
		return s.inputs.Bit(l.bit(fence)) == 1 && !slices.ContainsFunc(l.target, s.resembles)
	}) || slices.ContainsFunc(l.source, func(s *outline) bool {
		return isFence(s.Instr) && !slices.ContainsFunc(l.target, func(t *outline) bool { return t.onward == s.onward })
	})
	moved := l.withOtherInputs(g, lost, strict)
	for _, t := range l.target {
		if !g.isOn(t.Instr) {
			continue
		}
		inherits := unchanged[t] || slices.ContainsFunc(granted, t.resembles)
		mayReplace := func(s *outline) bool {
			switch {
			case isFence(s.Instr):
				return (!inherits || isBypassed && !seen.vouched[t.Instr]) && t.sharesSourceWith(s)
			case seen.vouched[t.Instr] && !isUntraced(l.function, s.Instr), !s.rounds && s.Call == nil && !isNegated(s.Instr):
				return false
			case inherits:
				return s.rounds && t.rounds && l.readsTheSame(s, t)
			}
			return l.readsTheSame(s, t) && (t.rounds || s.rounds && s.Op != "fptrunc") || s.rounds && t.rounds && !moved[s] && t.sharesSourceWith(s)
		}
		isTwin := func(s *outline) bool {
			if s.Op == "select" && s.exact != t.exact && g.isOn(s.Args[0].Def) {
				return false // a new select may have the flags of its condition
			}
			return !unchanged[t] && !seen.vouched[t.Instr] && t.resembles(s) && (s.rounds || !unchanged[s] || !inherits) && !l.isTakenIn(s, g, !t.rounds && s.exact != t.exact, reach)
		}
		if i := slices.IndexFunc(strict, isTwin); i >= 0 {
			return mayStandFor(g, t, strict[i])
		}
		if i := slices.IndexFunc(lost, mayReplace); i >= 0 {
			return mayStandFor(g, t, lost[i])
		}
		if i := slices.IndexFunc(fed, func(s *outline) bool { return l.readsTheSame(s, t) }); i >= 0 && t.rounds && !inherits && !seen.vouched[t.Instr] {
			return mayStandFor(g, t, fed[i])
		}
		if l.loops && t.rounds && !seen.vouched[t.Instr] {
			if s := l.alternativeTo(t, granted, strict); s != nil {
				return mayStandFor(g, t, s)
			}
			if s := l.mayBeCopied(t, granted, strict); s != nil && !unchanged[t] {
				return mayStandFor(g, t, s)
			}
		}
		// A vectorized loop keeps its old body, for the last iterations.
		isCopied := l.loops && slices.ContainsFunc(granted, func(s *outline) bool {
			return (s.family == t.family || s.rounds && t.rounds && s.Call != nil && t.Call != nil) && t.sharesSourceWith(s)
		})
		if !inherits && !seen.vouched[t.Instr] && (!isCopied && !slices.ContainsFunc(replaced, t.sharesSourceWith) || seen.missed[t.Instr] && !l.loops) {
			return fmt.Errorf("no operation of the source was found to hand down %s", g.on(t.Instr))
		}
	}
	return nil
}

// alternativeTo returns a fence or a strict instruction that the source may choose instead of t's original,
// or nil. The text does not show in which iterations each side makes that choice.
func (l *lineage) alternativeTo(t *outline, granted, strict []*outline) *outline {
	isChosen := func(o *outline) bool {
		return slices.ContainsFunc(o.users, func(user *outline) bool { return user.Op == "select" })
	}
	for _, original := range granted {
		for _, s := range strict {
			if !s.rounds || !original.resembles(t) {
				continue
			}
			isAlternative := l.readsTheSame(s, original) && (s.block != original.block || isChosen(s) && isChosen(original))
			if isFence(s.Instr) {
				isAlternative = slices.ContainsFunc(granted, func(fenced *outline) bool {
					return slices.Contains(fenced.users, s) && fenced.resembles(original) && (fenced != original || len(fenced.users) > 1)
				})
			}
			if isAlternative {
				return s
			}
		}
	}
	return nil
}

// mayBeCopied returns a strict instruction that t may be a copy of, or nil. The original stays for the last
// iterations, so nothing is lost that would show it. The parts of a reduction read less than the whole does.
func (l *lineage) mayBeCopied(t *outline, granted, strict []*outline) *outline {
	read := new(big.Int).AndNot(&t.inputs, &l.constants)
	covers := func(s *outline) bool { return s.family == t.family && new(big.Int).AndNot(read, &s.inputs).Sign() == 0 }
	combines := new(big.Int).SetBit(read, l.bit(t.family), 0).Sign() == 0
	isExplained, inherits := slices.ContainsFunc(granted, covers), slices.ContainsFunc(granted, t.resembles)
	for _, s := range strict {
		isLike := covers(s) && !combines || !inherits && l.readsTheSame(s, t)
		if s.rounds && !isFence(s.Instr) && t.sharesSourceWith(s) && (isLike || !isExplained) {
			return s
		}
	}
	return nil
}

// withOtherInputs returns those of the lost instructions for which the target has, one for one, a new
// one of the same family without the grant.
func (l *lineage) withOtherInputs(g grant, lost, strict []*outline) map[*outline]bool {
	fresh := slices.DeleteFunc(slices.Clone(l.target), func(t *outline) bool { return g.isOn(t.Instr) || slices.ContainsFunc(strict, t.resembles) })
	moved := map[*outline]bool{}
	for _, s := range lost {
		if i := slices.IndexFunc(fresh, func(t *outline) bool { return t.family == s.family && t.sharesSourceWith(s) }); i >= 0 {
			moved[s], fresh = true, slices.Delete(fresh, i, i+1)
		}
	}
	return moved
}

func mayStandFor(g grant, target, source *outline) error {
	return fmt.Errorf("%s may stand for the source's %s, which lacks it", g.on(target.Instr), source.Ref())
}

// bearsOut reports whether the text agrees with a gain that the audit has found on an instruction:
// none could have handed the grant down, or one that lacks it is gone which is of its family, or a twin
// by value. With rewritten, that one must not feed another that has the grant.
func (l *lineage) bearsOut(g grant, in *ir.Instr, twins map[*ir.Instr]bool, rewritten bool) bool {
	i := slices.IndexFunc(l.target, func(t *outline) bool { return t.Instr == in })
	if i < 0 {
		return true
	}
	t, unchanged := l.target[i], l.unchanged(g)
	inherits := slices.ContainsFunc(l.source, func(s *outline) bool { return g.isOn(s.Instr) && s.resembles(t) })
	return !inherits && !slices.ContainsFunc(l.replaced(g), t.sharesSourceWith) || slices.ContainsFunc(l.source, func(s *outline) bool {
		isLike := twins[s.Instr] || s.resembles(t) || s.family == t.family && !inherits
		return isLike && !g.isOn(s.Instr) && !l.isKept(s, g, unchanged) && !l.isTakenIn(s, g, rewritten, reach)
	})
}

// replaced returns the source's instructions with the grant that the target lacks, or uses otherwise.
func (l *lineage) replaced(g grant) []*outline {
	kept := map[uint64]bool{}
	for _, t := range l.target {
		kept[t.used] = kept[t.used] || g.isOn(t.Instr)
	}
	return slices.DeleteFunc(slices.Clone(l.source), func(s *outline) bool { return !g.isOn(s.Instr) || kept[s.used] })
}
