package fastmath

import (
	"math"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// A doubt is a flagged operation that the target no longer has, and for which no rewriting was
// found. One may still exist.
type doubt struct {
	semantics.Lane
	term *smt.Term // without choices
	on   *ir.Instr
}

// doubtUnread adds a doubt for each flagged operation that rounds but is not read as real arithmetic,
// such as frem, fptrunc or a constrained one, unless the target has it too.
func (d *Derivation) doubtUnread() {
	for _, step := range d.Steps {
		in := step.Instr
		if !isLicensed(in) || !isFlaggable(in) && !isUntraced(d.pair.Source, in) {
			continue
		}
		for _, x := range step.Value {
			if o := x.Origin(); x.IsFloat() && (o == nil || !isRounding(o.Op) || in.Call != nil && !rounds(o)) && !d.pair.survives(x) {
				d.doubts = append(d.doubts, doubt{x, d.pair.Neutral(x.Term), in})
			}
		}
	}
}

// A gap is a doubt that remains where when holds, though a rewriting was found. It gives a zero there,
// and another may give the other zero; or its atoms are not the target's, and those of another may be.
type gap struct {
	doubt
	when *smt.Term
}

// A Doubt says why a mismatch may be one that a flag allows.
type Doubt struct {
	// Instr is the operation in question, or nil if there is no doubt.
	Instr *ir.Instr
	// Approximate is set if afn or !fpmath lets it be off by more than its rounding.
	Approximate bool
}

// DoubtOn returns what stands in the way of blaming a mismatch in these terms of the source,
// where they have those values. poisoned says that the target gives poison, whatever sign a zero has.
func (d *Derivation) DoubtOn(values *smt.Evaluation, poisoned bool, terms ...*smt.Term) (found Doubt) {
	p, behind := d.pair, map[*smt.Term]bool{}
	var visit func(*smt.Term)
	visit = func(t *smt.Term) {
		if behind[t] {
			return
		}
		behind[t] = true
		for i, arg := range t.Args {
			if t.Op != smt.OpIte || i == 0 || values.Holds(t.Args[0]) == (i == 1) {
				visit(arg)
			}
		}
	}
	for _, t := range terms {
		visit(p.neutral.Of(t))
	}
	for _, x := range d.gaps {
		if !poisoned && behind[smt.Unsigned(x.term)] && values.Holds(x.when) {
			found.Instr = x.on
		}
	}
	for _, x := range d.doubts {
		if !behind[smt.Unsigned(x.term)] && !behind[x.term] {
			continue
		}
		if found.Instr = x.on; x.Origin() == nil || !rounds(x.Origin()) {
			if x.on.Flags&ir.AFn != 0 && x.on.Call != nil || Tolerance(x.on) > 0 {
				return Doubt{x.on, true}
			}
			continue
		}
		c := cut{licence: ir.Reassoc, depth: changed}
		c.read(p, x.Lane, nil)
		for _, o := range c.operations {
			if o.Instr != nil && (algebra.IsFunction(o.Op) && o.Instr.Flags&ir.AFn != 0 || Tolerance(o.Instr) > 0) {
				return Doubt{o.Instr, true}
			}
		}
	}
	return found
}

// mayFoldOtherwise reports whether an operation gives a constant that its flags would let come out
// as another. Terms do not show where such a constant is used.
func mayFoldOtherwise(x semantics.Lane) bool {
	o := x.Origin()
	if !x.Term.IsConst() || !rounds(o) {
		return false
	}
	isRounded := func(y semantics.Lane) bool { return y.Origin() != nil && rounds(y.Origin()) }
	return o.Op == "fdiv" && o.Instr.Flags&ir.ARcp != 0 || o.Instr.Flags&ir.AFn != 0 && algebra.IsFunction(o.Op) || Tolerance(o.Instr) > 0 ||
		o.Instr.Flags&(ir.Reassoc|ir.Contract) != 0 && (len(o.Operands) > 2 || slices.ContainsFunc(o.Operands, isRounded))
}

// hasConstant reports whether the target writes or computes a constant.
func (p *Pair) hasConstant(x semantics.Lane) bool {
	key, _ := p.key(x.Term)
	return p.inTarget[key] || slices.ContainsFunc(p.constants(x), func(y semantics.Lane) bool { return y.Term == x.Term })
}

// foldedBehind returns an operation that mayFoldOtherwise and leads to the source's lane, where
// nothing of that value leads to the target's. Else it returns nil.
func foldedBehind(source, target semantics.Lane) *ir.Instr {
	inTarget := map[*smt.Term]bool{}
	for _, y := range coneOf(target) {
		inTarget[y.Term] = true
	}
	for _, x := range coneOf(source) {
		if x.Origin() != nil && mayFoldOtherwise(x) && !inTarget[x.Term] {
			return x.Origin().Instr
		}
	}
	return nil
}

// coneOf returns a lane, and all that its origins lead to.
func coneOf(root semantics.Lane) []semantics.Lane {
	all, seen := []semantics.Lane{root}, map[*semantics.Origin]bool{nil: true}
	for i := 0; i < len(all); i++ {
		if o := all[i].Origin(); !seen[o] {
			all, seen[o] = append(all, o.Operands...), true
		}
	}
	return all
}

// staysFinite reports whether every operation in doubt gives a finite number for these values.
func (d *Derivation) staysFinite(values *smt.Evaluation) bool {
	return !slices.ContainsFunc(d.doubts, func(x doubt) bool { return x.IsFloat() && !values.Holds(d.pair.B.Is(x.term, smt.Finite)) })
}

// Wraps reports whether a rewriting fails, for these values, as its integer arithmetic wraps.
func (d *Derivation) Wraps(values *smt.Evaluation) bool {
	return slices.ContainsFunc(d.exact, func(t *smt.Term) bool { return !values.Holds(t) })
}

// Unequal reports whether two floats are shown to differ as real expressions, whatever their flags.
func (p *Pair) Unequal(source, target semantics.Lane) bool {
	o := source.Origin()
	if o == nil || !source.IsFloat() || !rounds(o) && !isExact(o) {
		return false
	}
	if slices.ContainsFunc(coneOf(source), p.mayBeFlushed) {
		return false
	}
	return slices.ContainsFunc([]depth{changed, allFeeding}, func(depth depth) bool {
		c := cut{licence: ir.Reassoc, depth: depth, lenient: true}
		if !c.read(p, source, nil) {
			return false
		}
		c.atoms.open = true
		f := source.Term.Format()
		reading, e := algebra.Read(c.root, f.Prec), c.forTarget().float(target)
		return reading != nil && e != nil && !reading.HasCoefficientBelow(f.MinExp()) && reading.Differs(e)
	})
}

// FarApart holds where two lanes differ by more than regrouping explains, given inputs like those
// of Samples.
func (p *Pair) FarApart(source, target semantics.Lane) *smt.Term {
	b, x, y := p.B, p.Neutral(source.Term), p.Neutral(target.Term)
	defined := b.Not(p.Neutral(source.Poison))
	if !source.IsFloat() {
		return b.And(b.Truth(x.Sort == smt.Bool), defined, b.Ne(x, y))
	}
	// The rounding on the way may be that of a narrower type than the result's.
	f, m := x.Format(), softfloat.NearestEven
	tolerance := b.Scale(b.FAdd(b.FAbs(x), b.Number(f, f.One()), m), b.Int(int64(-min(f.Prec/2, 10)), 8), m)
	return b.And(defined, b.Is(x, smt.Finite), b.Not(b.Is(y, smt.Inf)), b.Not(b.FLessEq(b.FAbs(b.FAdd(x, b.FNeg(y), m)), tolerance)))
}

// Tolerance returns the error in ulps that !fpmath allows an instruction, or 0.
func Tolerance(in *ir.Instr) float64 {
	for _, m := range in.Metadata {
		if m.Name == "fpmath" && len(m.Args) > 0 && m.Args[0].Bits != nil {
			return float64(math.Float32frombits(uint32(m.Args[0].Bits.Uint64())))
		}
	}
	return 0
}
