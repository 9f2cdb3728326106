package cegis

import (
	"slices"

	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Each use of undef has variables of its own, so unchanged code that reads it gives the two sides
// different terms of one shape. An alignment pairs their variables by where they stand in those.
type alignment struct {
	e        *proof.Encoding
	partners map[*smt.Term]*smt.Term
	shapes   map[*smt.Term]uint64
	visited  map[*smt.Term]bool
}

// align adds the partners that the observations and the faults show.
func align(e *proof.Encoding, partners map[*smt.Term]*smt.Term) {
	a := &alignment{e, partners, map[*smt.Term]uint64{}, map[*smt.Term]bool{}}
	for _, o := range e.Obligations {
		if o.Observation != nil {
			a.lanes(o.Lanes())
		}
	}
	faults := map[uint64]*smt.Term{}
	for _, f := range e.Tgt.Faults {
		if f.When.Marks&semantics.TargetUndef != 0 {
			faults[a.shape(f.When)] = f.When
		}
	}
	for _, f := range e.Src.Faults {
		if f.When.Marks&semantics.SourceUndef != 0 && faults[a.shape(f.When)] != nil {
			a.unify(f.When, faults[a.shape(f.When)])
		}
	}
}

// lanes pairs the parts of two lanes, and else the largest arithmetic that they have in common.
func (a *alignment) lanes(source, target semantics.Lane) {
	if source.Marks()&semantics.SourceUndef == 0 || target.Marks()&semantics.TargetUndef == 0 {
		return
	}
	a.parts(source, target)
	if a.visited[source.Term] {
		return
	}
	offered := map[uint64]*smt.Term{}
	for _, t := range a.e.B.Cone(target.Term) {
		if t.Op.IsArithmetic() && t.Marks&semantics.TargetUndef != 0 {
			offered[a.shape(t)] = t
		}
	}
	for _, t := range slices.Backward(a.e.B.Cone(source.Term)) {
		if t.Op.IsArithmetic() && offered[a.shape(t)] != nil {
			a.unify(t, offered[a.shape(t)])
		}
	}
}

// parts pairs the terms of two lanes whose numbers have one shape.
func (a *alignment) parts(x, y semantics.Lane) {
	if a.shape(x.Term) != a.shape(y.Term) {
		return
	}
	for _, pair := range [...][2]*smt.Term{
		{x.Term, y.Term}, {x.Encoding, y.Encoding}, {x.Object, y.Object}, {x.Poison, y.Poison},
		{x.NaN.Sign, y.NaN.Sign}, {x.NaN.Quiet, y.NaN.Quiet}, {x.NaN.Payload, y.NaN.Payload},
	} {
		if pair[0] != nil && pair[1] != nil {
			a.unify(pair[0], pair[1])
		}
	}
}

// unify pairs the variables of two terms, if they have one shape.
func (a *alignment) unify(s, t *smt.Term) {
	if s.Marks&semantics.OfSource == 0 || a.visited[s] || a.shape(s) != a.shape(t) || s.Op != t.Op || s.Sort != t.Sort || len(s.Args) != len(t.Args) {
		return
	}
	a.visited[s] = true
	if s.Op == smt.OpVar {
		// A choice that is made once must not follow the target's undef.
		if t.Marks == semantics.TargetChoice || t.Marks == semantics.TargetUndef && s.Marks == semantics.SourceUndef {
			a.partners[s] = t
			if x, y := a.e.ChoiceOf(s), a.e.ChoiceOf(t); x != nil && y != nil && x.Whole != nil && y.Whole != nil {
				a.parts(*x.Whole, *y.Whole)
			}
		}
		return
	}
	args := slices.Clone(t.Args)
	if len(args) > 1 && a.shape(s.Args[0]) != a.shape(args[0]) {
		args[0], args[1] = args[1], args[0]
	}
	for i, arg := range s.Args {
		a.unify(arg, args[i])
	}
}

// shape is a hash that is blind to the names of choices, and to the order of the first two operands.
func (a *alignment) shape(t *smt.Term) uint64 {
	if t.Marks&(semantics.OfSource|semantics.OfTarget) == 0 {
		return Mix(0, uint64(t.ID))
	}
	hash, known := a.shapes[t]
	if known {
		return hash
	}
	hash = Mix(Mix(uint64(t.Op), uint64(t.Width())), uint64(t.Param))
	if t.Op == smt.OpVar && t.Marks&semantics.Undefs != 0 {
		hash++
	}
	args := t.Args
	if len(args) > 1 {
		hash, args = Mix(hash, Mix(1, a.shape(args[0]))+Mix(1, a.shape(args[1]))), args[2:]
	}
	for _, arg := range args {
		hash = Mix(hash, a.shape(arg))
	}
	a.shapes[t] = hash
	return hash
}

// Mix adds a number to a hash.
func Mix(seed, n uint64) uint64 {
	seed = (seed*31 + n + 1) * 0x9e3779b97f4a7c15
	seed = (seed ^ seed>>32) * 0xbf58476d1ce4e5b9
	return seed ^ seed>>29
}
