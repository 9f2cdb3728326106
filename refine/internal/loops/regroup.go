package loops

import (
	"cmp"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A licence is the reassoc on the sums and products that a pair carries round its loops, and the nnan and
// nsz on its minima and maxima.
type licence struct {
	regrouped map[*ir.Instr]bool
	// heeded is the result of heededIn.
	heeded map[*ir.Instr]ir.Flags
	// common has the flags that all of a grouping share. Those that all groupings share are under Ungrouped.
	common map[semantics.Grouping]ir.Flags
	// anyZero is set if the source's sums have nsz.
	anyZero bool
	// foldsZeros is set if only the source can add nothing but zeros, for which it may then give +0.
	foldsZeros bool
	// spreads is set if the target keeps partial results, so that no plain proof is worth trying.
	spreads bool
	assumes []string
}

// licenceOf returns the licence of a pair, or nil if it has none or the target exceeds it.
func licenceOf(p proof.Pair, loops [2][]*semantics.Loop) *licence {
	allowed := groupings[:2]
	if extrema := chainsOf(p.Source, loops[semantics.Source], groupings[2:]).instrs; len(extrema) > 0 && !slices.ContainsFunc(extrema, func(in *ir.Instr) bool {
		return grouping(in) != semantics.Ungrouped && ^flagsOfExtremum(p.Source, in)&(ir.NNaN|ir.NSZ) != 0
	}) {
		allowed = groupings
	}
	source, target := chainsOf(p.Source, loops[semantics.Source], allowed), chainsOf(p.Target, loops[semantics.Target], allowed)
	common := map[semantics.Grouping]ir.Flags{semantics.Ungrouped: ^ir.Flags(0)}
	l := &licence{regrouped: map[*ir.Instr]bool{}, common: common}
	for _, in := range source.instrs {
		g, flags := grouping(in), in.Flags
		if l.regrouped[in] = true; g == semantics.Ungrouped {
			continue
		}
		if g >= semantics.Minimum {
			flags = flagsOfExtremum(p.Source, in)
		}
		if _, seen := common[g]; !seen {
			common[g], l.assumes = flags, append(l.assumes, assumptionFor(g, in))
		}
		common[g] &= flags
		common[semantics.Ungrouped] &= flags
	}
	if l.assumes == nil || len(target.instrs) == 0 || target.blursAZero() {
		return nil
	}
	for _, in := range target.instrs {
		g := grouping(in)
		if l.regrouped[in] = true; common[g] == 0 && g != semantics.Ungrouped || valueFlagsOf(in)&^common[g] != 0 || isFused(in) && !mayFuse(p.Source, source.instrs) {
			return nil
		}
	}
	l.heeded = l.heededIn(source, target)
	l.spreads = partsIn(target.instrs, loops[semantics.Target]) > partsIn(source.instrs, loops[semantics.Source])
	l.anyZero = common[semantics.Sum]&ir.NSZ != 0
	l.foldsZeros = l.anyZero && target.alwaysTakesPartialResults(loops[semantics.Target])
	return l
}

// flagsOfExtremum returns those that cover both operands and the result of a minimum or maximum.
func flagsOfExtremum(f *ir.Function, in *ir.Instr) ir.Flags {
	flags := in.Flags
	if in.Op == "select" {
		flags = in.Args[0].Def.Flags&^ir.NSZ | in.Flags&ir.NSZ
	}
	if a := f.Attrs.Get("no-signed-zeros-fp-math"); a != nil && a.Text == "true" {
		flags |= ir.NSZ
	}
	return flags
}

// coversExtrema reports whether a licence, which may be nil, has a minimum or maximum.
func (l *licence) coversExtrema() bool {
	return l != nil && l.common[semantics.Minimum]|l.common[semantics.Maximum] != 0
}

func isFused(in *ir.Instr) bool { return grouping(in) == semantics.Sum && len(in.Args) == 3 }

// mayFuse reports whether each product in the sums of the source is fused already, or has a licence to be.
func mayFuse(source *ir.Function, chains []*ir.Instr) bool {
	isBarred := func(in *ir.Instr) bool {
		return grouping(in) == semantics.Sum && !isFused(in) && in.Flags&ir.Contract == 0
	}
	multiplies := source.Has(func(in *ir.Instr) bool { return in.Op == "fmul" })
	return !slices.ContainsFunc(chains, isBarred) || slices.ContainsFunc(chains, isFused) && !multiplies
}

func assumptionFor(g semantics.Grouping, in *ir.Instr) string {
	if g >= semantics.Minimum {
		return fmt.Sprintf("nnan and nsz let the reduction of %s take its operands in any order, which may change a NaN, an infinity, or which of two equal numbers it gives", in.Ref())
	}
	return fmt.Sprintf("reassoc lets the reduction of %s be regrouped, which may change its rounding, an overflow, a NaN or a zero's sign", in.Ref())
}

var groupings = []semantics.Grouping{semantics.Sum, semantics.Product, semantics.Minimum, semantics.Maximum}

// partsIn returns the most partial results that one loop keeps.
func partsIn(chains []*ir.Instr, loops []*semantics.Loop) (most int) {
	for l := range everyLoop(loops) {
		parts := 0
		for in := range instructions(l) {
			if slices.Contains(chains, in) && (slices.Contains(l.Phis(), in) || in.Call != nil && len(in.Args) == 2) {
				parts += lanesIn(in.Type)
			}
		}
		most = max(most, parts)
	}
	return most
}

// A grouper brings regrouped sums and products to a normal form: a list of operands in a fixed order,
// each of which counts under some condition.
type grouper struct {
	*simulation
	done map[*smt.Term]*smt.Term
}

type operand struct{ when, value *smt.Term }

func (s *simulation) newGrouper() grouper { return grouper{s, map[*smt.Term]*smt.Term{}} }

func (r grouper) normal(t *smt.Term) *smt.Term {
	if r.licence == nil && !r.OpenExtrema || t.Marks&semantics.Approximate == 0 {
		return t
	}
	if r.done[t] == nil {
		args := make([]*smt.Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = r.normal(arg)
		}
		normal := r.b.Rebuild(t, args...)
		if g := groupingAt(normal); g != semantics.Ungrouped {
			normal = r.joined(g, normal, r.operands(g, normal))
		}
		if r.OpenExtrema && len(normal.Args) == 1 && normal.Args[0].Sort.IsFloat() && normal == r.b.IsNaN(normal.Args[0]) {
			normal = r.isNaN(normal.Args[0])
		}
		r.done[t], r.done[normal] = normal, normal
	}
	return r.done[t]
}

// isNaN looks through a minimum or maximum, which is NaN only if all its operands are.
func (r grouper) isNaN(t *smt.Term) *smt.Term {
	if semantics.GroupedBy(t) < semantics.Minimum {
		return r.b.IsNaN(t)
	}
	return r.b.And(r.isNaN(t.Args[0]), r.isNaN(t.Args[1]))
}

func groupingAt(t *smt.Term) semantics.Grouping {
	if t.Op == smt.OpIte {
		return cmp.Or(semantics.GroupedBy(t.Args[1]), semantics.GroupedBy(t.Args[2]))
	}
	return semantics.GroupedBy(t)
}

// isAnchored reports whether a list of operands is a reduction's on every path. If not, it may be one value,
// which an operation with a neutral element can flush, or give another sign if it is zero.
func (r grouper) isAnchored(operands []operand) bool {
	sure := slices.DeleteFunc(slices.Clone(operands), func(x operand) bool { return x.when != r.b.True })
	return len(sure) > 1 || len(sure) == 1 && r.isPartialResult(sure[0].value)
}

func (s *simulation) isPartialResult(t *smt.Term) bool {
	h := s.owner[t]
	return h != nil && slices.ContainsFunc(h.Stretches[:], func(stretch *semantics.Stretch) bool {
		if stretch == nil {
			return false
		}
		i := slices.IndexFunc(stretch.Current, func(x semantics.Lane) bool { return x.Term == t })
		return i >= 0 && s.Induction.Regrouped[stretch.Phis[i]]
	})
}

// reductionOf tells the reductions apart, alike on both sides: by the latest partial result in a term.
func (s *simulation) reductionOf(t *smt.Term) *smt.Term {
	latest := s.b.False
	for _, v := range s.b.VarsOf(semantics.Input, t) {
		if v.ID > latest.ID && s.isPartialResult(v) {
			latest = v
		}
	}
	return latest
}

// asPartialResults returns two values of a regrouped phi in the form in which they are compared: but for
// their NaN, and for an operation with a neutral element. Start values are not yet regrouped, and a loop may give them out as they are.
func (s *simulation) asPartialResults(x, y semantics.Lane) (_, _ semantics.Lane) {
	if (x.Term.Marks|y.Term.Marks)&semantics.Approximate == 0 && s.reductionOf(x.Term) == s.b.False && s.reductionOf(y.Term) == s.b.False {
		return x, y
	}
	x.NaN, x.Encoding, y.Encoding = y.NaN, nil, nil
	if g := cmp.Or(groupingAt(x.Term), groupingAt(y.Term)); g != semantics.Ungrouped {
		neutral := s.newGrouper().neutral(g, x.Term.Format())
		x.Term, y.Term = s.Group(g, x.Term, neutral), s.Group(g, y.Term, neutral)
	}
	return x, y
}

func (r grouper) neutral(g semantics.Grouping, f smt.Format) *smt.Term {
	if g == semantics.Product {
		return r.b.Number(f, f.One())
	}
	if g >= semantics.Minimum && r.OpenExtrema {
		return r.b.Number(f, f.NaN())
	}
	if g >= semantics.Minimum {
		// The flags make poison of a NaN, and perhaps of an infinity, so neither may be dropped.
		end := f.Inf()
		if r.licence.common[g]&ir.NInf != 0 {
			end = f.Max()
		}
		if g == semantics.Maximum {
			end = f.Neg(end)
		}
		return r.b.Number(f, end)
	}
	return r.b.FNeg(r.b.Zero(smt.Float(f)))
}

// maxOperands ends the flattening of a sum that doubles again and again.
const maxOperands = 2000

func (r grouper) operands(g semantics.Grouping, t *smt.Term) (all []operand) {
	b := r.b
	switch {
	case t == r.neutral(g, t.Format()), g == semantics.Sum && t.IsZero() && r.licence.anyZero:
		return nil
	case semantics.GroupedBy(t) == g:
		all = append(r.operands(g, t.Args[0]), r.operands(g, t.Args[1])...)
	case t.Op == smt.OpIte:
		others := r.operands(g, t.Args[2])
		for _, x := range r.operands(g, t.Args[1]) {
			if i := slices.IndexFunc(others, func(y operand) bool { return y.value == x.value }); i >= 0 {
				x.when, others = b.Ite(t.Args[0], x.when, others[i].when), slices.Delete(others, i, i+1)
			} else {
				x.when = b.And(t.Args[0], x.when)
			}
			all = append(all, x)
		}
		for _, y := range others {
			all = append(all, operand{b.And(b.Not(t.Args[0]), y.when), y.value})
		}
	default:
		return []operand{{b.True, t}}
	}
	if len(all) > maxOperands {
		return []operand{{b.True, t}}
	}
	return all
}

func (r grouper) joined(g semantics.Grouping, t *smt.Term, operands []operand) *smt.Term {
	slices.SortFunc(operands, func(x, y operand) int { return int(cmp.Or(x.value.ID-y.value.ID, x.when.ID-y.when.ID)) })
	if g >= semantics.Minimum {
		operands = slices.Compact(operands)
	}
	neutral, collapses := r.neutral(g, t.Format()), (g < semantics.Minimum || !r.OpenExtrema) && !r.isAnchored(operands)
	switch {
	case collapses && t.Op == smt.OpIte:
		return t
	case len(operands) == 0 && g == semantics.Sum && r.licence.foldsZeros:
		return r.b.Zero(t.Sort)
	}
	all := neutral
	for i, x := range operands {
		if value := r.b.Ite(x.when, x.value, neutral); i == 0 {
			all = value
		} else {
			all = r.Group(g, all, value)
		}
	}
	if collapses {
		return r.Group(g, all, neutral)
	}
	return all
}
