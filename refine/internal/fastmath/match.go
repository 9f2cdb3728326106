package fastmath

import (
	"cmp"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// A candidate is a value that a root may be rewritten to.
type candidate struct {
	lane semantics.Lane
	expr *algebra.Expr
	own  bool // an atom or a constant, which needs nothing of the target
}

// candidates lists the values that are expressions over a cut's atoms, the likeliest first.
func (d *Derivation) candidates(x semantics.Lane, c *cut) (all []candidate) {
	p, root, target := d.pair, x.Origin(), c.forTarget()
	key, _ := p.key(x.Term)
	seen := map[*semantics.Origin]bool{}
	for _, y := range slices.Backward(p.results) {
		o := y.Origin()
		if o == nil || o.Instr == nil || seen[o] || y.Term.IsConst() || !x.Term.Format().Holds(y.Term.Format()) || len(p.usersOf(o)) == 0 {
			continue
		}
		seen[o] = true
		if e := target.float(y); e != nil && e.Op != algebra.Atom {
			if other, _ := p.key(y.Term); other != key {
				all = append(all, candidate{lane: y, expr: e})
			}
		}
	}
	distance := func(y candidate) (n int) {
		o := y.lane.Origin()
		for _, differs := range []bool{o.Lane != root.Lane, p.neutral.Of(o.Reached) != p.neutral.Of(root.Reached), o.Instr.Name != root.Instr.Name} {
			if n *= 2; differs {
				n++
			}
		}
		return n
	}
	slices.SortStableFunc(all, func(y, z candidate) int { return cmp.Compare(distance(y), distance(z)) })
	for _, a := range c.atoms.list {
		if a.lane.Term != nil && x.Term.Format().Holds(a.term.Format()) {
			all = append(all, candidate{a.lane, negation(a.Expr, a.negated), true})
		}
	}
	return all
}

// match returns the rewritings of a root that the cut allows.
func (d *Derivation) match(x semantics.Lane, c *cut) (found []semantics.Rewriting) {
	reading := algebra.Read(c.root, x.Term.Format().Prec)
	if reading == nil {
		return nil
	}
	candidates := d.candidates(x, c)
	if reading.IsConstant() {
		constants := d.pair.constants(x)
		// The target may have folded it into what follows.
		if value := reading.Value(); value != nil {
			f, own := x.Term.Format(), d.pair.Zero(x.Type)
			bits, inexact := f.FromRat(value, softfloat.NearestEven)
			own.Term = d.pair.B.Number(f, bits)
			if inexact == 0 && !slices.ContainsFunc(constants, func(y semantics.Lane) bool { return y.Term == own.Term }) {
				constants = append(constants, own)
			}
		}
		for _, y := range constants {
			if e := constant(y.Term); e != nil {
				candidates = append(candidates, candidate{y, e, true})
			}
		}
	}
	var (
		opposites []semantics.Rewriting
		// undecided holds the candidates that were shown to be neither equal nor unequal.
		matched, undecided []*algebra.Expr
	)
	for _, y := range candidates {
		relation, positiveBase := reading.Compare(y.expr)
		if relation == algebra.Unrelated {
			undecided = append(undecided, y.expr)
		}
		if relation != algebra.Equal && relation != algebra.Opposite || len(found) == budget.Rewritings {
			continue
		}
		negated := relation == algebra.Opposite
		needs, allowed := algebra.Needs(c.licence, c.root, negation(y.expr, negated))
		if !y.own && !y.lane.Type.Equal(x.Type) {
			needs, allowed = needs|ir.AFn, allowed && algebra.IsFunction(x.Origin().Op)
		}
		if !allowed || (!c.lenient || c.mayLackNothing()) && c.lacks(needs) != nil {
			continue
		}
		if !algebra.InPlace(c.licence, needs&c.flags(), c.root, y.expr, c.absorbs) {
			continue
		}
		if !algebra.Agree(c.root, negation(y.expr, negated), min(x.Term.Format().Prec, y.lane.Term.Format().Prec), positiveBase) {
			continue
		}
		staysDefined, premises := reading.StaysDefined(y.expr, positiveBase)
		matched = append(matched, y.expr)
		if c.lenient && c.licence == ir.Reassoc && algebra.IsLone(c.root, y.expr) {
			needs &^= ir.Reassoc
		}
		d.note(c, needs, premises)
		if r := d.rewriting(x, c, y, negated, staysDefined, reading.MayOutliveDomain()); negated {
			opposites = append(opposites, r)
		} else {
			found = append(found, r)
			if r.Negated = true; reading.IsZero() && !y.own {
				opposites = append(opposites, r)
			}
		}
	}
	found = append(found, opposites...)
	// Where the source's arithmetic ends and the target's goes on, a match may be only a step of the rewrite.
	goesOn := func(e *algebra.Expr) bool { return slices.ContainsFunc(matched, e.Contains) }
	if o := x.Origin(); !slices.ContainsFunc(d.pair.usersOf(o), isFlaggable) && slices.ContainsFunc(undecided, goesOn) {
		for _, r := range found {
			d.doubts = append(d.doubts, doubt{x, d.pair.Neutral(r.Result.Term), o.Instr})
		}
	}
	return found[:min(len(found), budget.Rewritings)]
}

func (d *Derivation) note(c *cut, needs ir.Flags, p algebra.Premises) {
	d.flags |= needs & ir.RewriteFlags
	d.zeroSign = d.zeroSign || c.flags()&ir.NSZ == 0
	d.absorbed = appendNew(d.absorbed, c.absorptions()...)
	if p.PositiveBase {
		d.details = appendNew(d.details, "no power has a negative base, or a base of zero")
	}
	if p.NonzeroRoot {
		d.details = appendNew(d.details, "no root is taken of zero")
	}
	d.doubts = slices.DeleteFunc(d.doubts, func(x doubt) bool { return c.opened[x.Origin()] })
	d.Lacks = appendNew(d.Lacks, c.lacks(needs)...)
}

func (d *Derivation) rewriting(x semantics.Lane, c *cut, y candidate, negated, staysDefined, outlivesDomain bool) semantics.Rewriting {
	b, target := d.pair.B, c.forTarget()
	if !y.own {
		target.float(y.lane)
	}
	d.exact = slices.Concat(d.exact, c.exact, target.exact)
	when := b.And(slices.Concat(c.assumed, target.assumed, c.exact, target.exact)...)
	if apart := d.pair.Neutral(b.Not(b.And(target.assumed...))); !c.split && apart != b.False {
		d.gaps = append(d.gaps, gap{doubt{x, d.pair.Neutral(x.Term), x.Origin().Instr}, apart})
	}
	// A root and a power differ at -0 and -inf, and that is no matter of rounding.
	if o := x.Origin(); o.Op == "pow" && o.Operands[1].Term.IsConst() && !o.Operands[1].Term.Integral() {
		differing := smt.Inf | smt.Zero
		if o.Instr.Flags&ir.NSZ != 0 {
			differing = smt.Inf
		}
		if slices.ContainsFunc(target.flagged, func(y semantics.Lane) bool { return y.Origin().Op == "cbrt" }) {
			differing |= smt.Normal | smt.Subnormal // unlike the power, it is no NaN there
		}
		when = b.And(when, b.Not(b.Is(o.Operands[0].Term, differing&smt.Negative)))
	}
	if !staysDefined || outlivesDomain {
		undefined := b.Or(b.And(b.Truth(!staysDefined), target.isUndefined()), b.And(b.Truth(outlivesDomain), c.isUndefined()))
		barred := b.And(undefined, b.Is(x.Term, smt.Finite))
		when, d.bars = b.And(when, b.Not(barred)), append(d.bars, bar{barred, b.Or(c.isUndefined(), c.cancels())})
	}
	losesErrno := b.False
	for _, call := range slices.Concat(c.flagged, target.flagged) {
		if call.Origin().SetsErrno {
			losesErrno = b.Or(losesErrno, call.Poison, b.Not(b.Is(call.Term, smt.Normal)))
			d.details = appendNew(d.details, "the rewrite may change errno")
		}
	}
	// What the cut lacks altogether is named as lacking at its root.
	poison := target.poison(x.Origin().Instr.Flags | ir.ValueFlags&^c.flags())
	return semantics.Rewriting{Result: y.lane, Negated: negated, When: when, Poison: poison, LosesErrno: losesErrno}
}
