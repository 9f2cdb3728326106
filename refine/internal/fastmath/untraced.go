package fastmath

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// Some calls may round, but their results have no origin. So their grants are compared by counting.

// A census counts the instructions of each kind, with a grant and without it.
type census map[string]struct{ granted, strict int }

func kindOf(in *ir.Instr) string {
	switch {
	case in.Call == nil:
		return in.Op + " instructions"
	case in.Call.Callee.Func == nil:
		return "indirect calls"
	}
	return "calls to @" + in.Call.Callee.Func.Name
}

func (g grant) census(all []*ir.Instr) census {
	c := census{}
	for _, in := range all {
		if in.Call == nil && !isFlaggable(in) {
			continue
		}
		kind := kindOf(in)
		n := c[kind]
		if g.isOn(in) {
			n.granted++
		} else {
			n.strict++
		}
		c[kind] = n
	}
	return c
}

// spreadAmongUntraced returns a kind of instruction that has the grant in the target and may stand for
// one of the source that lacks it, where either is untraced. Else it returns "".
func (g grant) spreadAmongUntraced(f *ir.Function, source, target []*ir.Instr) string {
	untraced := func(in *ir.Instr) bool { return isUntraced(f, in) }
	if !slices.ContainsFunc(source, untraced) && !slices.ContainsFunc(target, untraced) {
		return ""
	}
	before, after := g.census(source), g.census(target)
	lost := slices.DeleteFunc(slices.Clone(source), func(in *ir.Instr) bool {
		mayRound := isRounding(in.Op) || in.Call != nil && (isFlaggable(in) || untraced(in) && givesFloats(in.Type))
		return g.isOn(in) || !mayRound || before[kindOf(in)].strict <= after[kindOf(in)].strict
	})
	lostUntraced := slices.ContainsFunc(lost, untraced)
	for _, in := range target {
		if !g.isOn(in) {
			continue
		}
		kind := kindOf(in)
		old, now := before[kind], after[kind]
		hasTwin := func(granted bool) bool {
			return slices.ContainsFunc(source, func(other *ir.Instr) bool {
				return other.Call != nil && g.isOn(other) == granted && kindOf(other) == kind &&
					slices.EqualFunc(other.Args, in.Args, func(x, y *ir.Value) bool { return x.Ref() == y.Ref() })
			})
		}
		if now.granted > old.granted && (lostUntraced || untraced(in) && len(lost) > 0) ||
			untraced(in) && old.strict > 0 && (!hasTwin(true) || old.strict > now.strict && (now.granted > old.granted || hasTwin(false))) {
			return kind
		}
	}
	return ""
}

func givesFloats(t *ir.Type) bool {
	return t.Scalar().Kind == ir.FloatType || t.Kind == ir.StructType && slices.ContainsFunc(t.Fields, givesFloats)
}

// isUntraced reports whether a call in f may round, but its result has no origin that shows it.
func isUntraced(f *ir.Function, in *ir.Instr) bool {
	if in.Call == nil {
		return false
	}
	callee := in.Call.Callee.Func
	if callee == nil {
		return true
	}
	isBarred := callee.Intrinsic == "" && (f.Attrs.Has("no-builtins") || f.Attrs.Has("no-builtin-"+callee.Name))
	if callee.IsDefinition() || isFlaggable(in) && !f.Attrs.Has("strictfp") && !isBarred {
		return false
	}
	const exact = "fabs copysign min max fmin fmax floor ceil trunc round rint nearbyint canonicalize arithmetic.fence masked. vector."
	name := cmp.Or(semantics.MathFunction(in), strings.TrimPrefix(callee.Name, "llvm."))
	return !slices.ContainsFunc(strings.Fields(exact), func(stem string) bool { return strings.HasPrefix(name, stem) })
}
