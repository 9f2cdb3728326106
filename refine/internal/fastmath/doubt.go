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
}

// A Doubt says why a mismatch may be one that a flag allows.
type Doubt struct {
	// Instr is the operation in question, or nil if there is no doubt.
	Instr *ir.Instr
	// Approximate is set if afn or !fpmath lets it be off by more than its rounding.
	Approximate bool
}

// DoubtOn returns what stands in the way of blaming a mismatch in these terms of the source,
// where they have those values.
func (d *Derivation) DoubtOn(values *smt.Evaluation, terms ...*smt.Term) (found Doubt) {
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
	for _, x := range d.doubts {
		if !behind[smt.Unsigned(x.term)] {
			continue
		}
		found.Instr = x.Origin().Instr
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

// staysFinite reports whether every operation in doubt gives a finite number for these values.
func (d *Derivation) staysFinite(values *smt.Evaluation) bool {
	return !slices.ContainsFunc(d.doubts, func(x doubt) bool { return x.IsFloat() && !values.Holds(d.pair.B.Is(x.term, smt.Finite)) })
}

// Wraps reports whether a rewriting fails, for these values, as its integer arithmetic wraps.
func (d *Derivation) Wraps(values *smt.Evaluation) bool {
	return slices.ContainsFunc(d.exact, func(t *smt.Term) bool { return !values.Holds(t) })
}

// MeetsPole reports whether a rewriting fails, for these values, at a pole that the source lacks.
func (d *Derivation) MeetsPole(values *smt.Evaluation) bool {
	return slices.ContainsFunc(d.poles, values.Holds)
}

// Unequal reports whether two floats are shown to differ as real expressions, whatever their flags.
func (p *Pair) Unequal(source, target semantics.Lane) bool {
	o := source.Origin()
	if o == nil || !source.IsFloat() || !rounds(o) && !isExact(o) {
		return false
	}
	return slices.ContainsFunc([]depth{changed, allFeeding}, func(depth depth) bool {
		c := cut{licence: ir.Reassoc, depth: depth, lenient: true}
		if !c.read(p, source, nil) {
			return false
		}
		c.atoms.open = true
		reading, e := algebra.Read(c.root, source.Term.Format().Prec), c.forTarget().float(target)
		if reading == nil || e == nil {
			return false
		}
		relation, _ := reading.Compare(e)
		return relation == algebra.Unequal || relation == algebra.Opposite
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
