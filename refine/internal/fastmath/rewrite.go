// Package fastmath finds the rewrites that reassoc, arcp, contract and afn allow. Where an expression
// of the source can be turned into one of the target by licensed steps, the source may give the
// target's value there. The ordinary proof then checks all the rest.
package fastmath

import (
	"maps"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// An Effort says which operations of the source are rewritten.
type Effort uint8

// The efforts.
const (
	Changed Effort = iota // those that the target no longer has, where an expression ends
	Every                 // also inner ones, and those that the target has but may use elsewhere
	Lenient               // also those that lack a flag, to learn which
)

// A Derivation is a run of the source in which it may be rewritten.
type Derivation struct {
	*semantics.Run
	// Offered lists the values of the rewritings that the run may choose.
	Offered []*smt.Term
	// Lacks lists the flags that the rewritings of a lenient run need and do not have.
	Lacks []string

	pair     *Pair
	effort   Effort
	stop     func() bool
	flags    ir.Flags // the rewrite flags in use
	zeroSign bool     // a rewriting without nsz is in use
	details  []string
	absorbed []string
	doubts   []doubt
	gaps     []gap
	folded   *ir.Instr   // one that mayFoldOtherwise, whose constant the target lacks
	exact    []*smt.Term // that the integer arithmetic in the rewritings does not wrap
	bars     []bar
}

// Rewrite runs the source with the rewritings that lead to values of the target. It looks for no
// more once stop returns true.
func (p *Pair) Rewrite(effort Effort, stop func() bool) (d *Derivation, err error) {
	p.index()
	d = &Derivation{pair: p, effort: effort, stop: stop}
	if d.Run, err = p.RunRewritten(d.rewritings); err == nil {
		d.doubtUnread()
	}
	return d, err
}

// Assumptions says what the rewritings rest on.
func (d *Derivation) Assumptions() []string {
	effect := "the rewrite may change whether a result overflows or is NaN"
	if d.zeroSign {
		effect += ", and the sign of a zero"
	}
	return slices.Concat([]string{verdict.TheLicenceOf + d.flags.String()}, d.absorbed, d.details, []string{effect})
}

// Warnings says where the rewritings go beyond the LangRef.
func (d *Derivation) Warnings() []string {
	if d.absorbed == nil {
		return nil
	}
	return []string{d.absorbed[0] + ": LLVM's optimizer allows that, but the LangRef and --rewrite-flags=every do not"}
}

func appendNew(list []string, more ...string) []string {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

func (d *Derivation) rewritings(x semantics.Lane) []semantics.Rewriting {
	o := x.Origin()
	flags, survives := o.Instr.Flags&ir.RewriteFlags, d.pair.survives(x)
	if d.folded == nil && mayFoldOtherwise(x) && !d.pair.hasConstant(x) {
		d.folded = o.Instr
	}
	if !rounds(o) || x.Term.IsConst() || d.effort == Changed && (survives || d.isInner(o)) {
		return nil
	}
	inner := d.isInner(o)
	if inner && len(d.pair.results) > budget.InnerResults {
		return nil
	}
	var found []semantics.Rewriting
	var complete bool
	// Each use of undef is another value, and the number of a ppc_fp128 is not all of it.
	if x.Marks()&semantics.Undefs == 0 && x.Type.Float != ir.PPCFP128 {
		if found, complete = d.derive(x, flags, false); found == nil && !survives && !inner && d.effort == Lenient {
			found, complete = d.derive(x, ir.RewriteFlags, true)
		}
	}
	if !complete && !survives && !inner && (flags != 0 || Tolerance(o.Instr) > 0) {
		d.doubts = append(d.doubts, doubt{x, d.pair.neutral.Of(x.Term), o.Instr})
	}
	for i := range found {
		if b, r := d.pair.B, found[i]; slices.ContainsFunc(d.pair.usersOf(o), func(user *ir.Instr) bool { return user.Op != "fcmp" }) {
			isZero := b.Or(b.Is(x.Term, smt.Zero), b.Is(r.Result.Term, smt.Zero))
			d.gaps = append(d.gaps, gap{doubt{x, d.pair.Neutral(r.Result.Term), o.Instr}, d.pair.Neutral(b.And(r.When, isZero, b.Not(r.Poison)))})
		}
		found[i].Likely, d.Offered = !survives, append(d.Offered, found[i].Result.Term)
	}
	return found
}

// isInner reports whether every user of an operation can regroup it, so that it mostly needs no
// counterpart of its own.
func (d *Derivation) isInner(o *semantics.Origin) bool {
	flags := o.Instr.Flags & ir.RewriteFlags
	return flags&ir.Reassoc != 0 && !slices.ContainsFunc(d.pair.usersOf(o), func(user *ir.Instr) bool {
		arithmetic := user.Op == "fadd" || user.Op == "fsub" || user.Op == "fmul" || user.Op == "fdiv"
		return !arithmetic || flags&^user.Flags != 0 || slices.ContainsFunc(user.Args, isOddConstant)
	})
}

// isOddConstant reports whether an operand may keep its user from being regrouped: -0, which makes
// a negation of it, or a vector, infinity, NaN or undef.
func isOddConstant(v *ir.Value) bool {
	if v.Kind == ir.Scalar {
		return semantics.ClassOf(v.Type, v.Bits)&(smt.NaN|smt.Inf|smt.Zero&smt.Negative) != 0
	}
	return v.Kind == ir.Undef || slices.ContainsFunc(v.Elems, isOddConstant)
}

// derive returns the rewritings of a root by the least licence that gives any, and whether they
// cover every way in which its selects can go.
func (d *Derivation) derive(x semantics.Lane, flags ir.Flags, lenient bool) (found []semantics.Rewriting, complete bool) {
	for _, split := range []bool{false, true} {
		for _, licence := range []ir.Flags{ir.ARcp, ir.Contract, ir.AFn, ir.Reassoc} {
			if flags&licence == 0 || !concerns(licence, x.Origin().Op) {
				continue
			}
			var sizes []int
			for depth := changed; depth <= noneAbsorbed && !d.stop(); depth++ {
				c := cut{licence: licence, depth: depth, lenient: lenient, split: split}
				readable := c.read(d.pair, x, nil)
				switch {
				case c.undecided != nil:
					left := budget.SelectCases
					found, complete = d.byCases(x, c, map[*smt.Term]bool{}, &left)
				case readable && !split && !slices.Contains(sizes, len(c.operations)):
					sizes = append(sizes, len(c.operations))
					found = d.match(x, &c)
					complete = found != nil
					found = append(d.withoutChoices(x, c, found), found...)
				}
				if found != nil {
					return found, complete
				}
			}
		}
	}
	return nil, false
}

// withoutChoices returns the rewritings of a wider cut, if those found ask that two runs of the same
// flagged code agree in their choices, which is costly to prove.
func (d *Derivation) withoutChoices(x semantics.Lane, narrow cut, found []semantics.Rewriting) []semantics.Rewriting {
	if found == nil || narrow.licence != ir.Reassoc || narrow.depth != changed || found[0].When.Marks&semantics.OfSource == 0 {
		return nil
	}
	wide := cut{licence: ir.Reassoc, depth: allFlagged, lenient: narrow.lenient}
	if !wide.read(d.pair, x, nil) || len(wide.operations) == len(narrow.operations) || len(wide.absorptions()) > len(narrow.absorptions()) {
		return nil
	}
	return d.match(x, &wide)
}

// concerns reports whether a licence can rewrite an expression with that operation at its root.
func concerns(licence ir.Flags, op string) bool {
	switch licence {
	case ir.ARcp:
		return op == "fdiv" || op == "fmul"
	case ir.AFn:
		return algebra.IsFunction(op)
	}
	return true
}

func (d *Derivation) byCases(x semantics.Lane, like cut, cases map[*smt.Term]bool, left *int) (found []semantics.Rewriting, complete bool) {
	if *left--; *left < 0 {
		return nil, false
	}
	c := cut{licence: like.licence, depth: like.depth, lenient: like.lenient, split: true}
	if c.read(d.pair, x, cases) {
		found = d.match(x, &c)
	}
	if c.undecided == nil {
		return found, found != nil
	}
	complete = true
	for _, holds := range []bool{true, false} {
		further := maps.Clone(cases)
		further[c.undecided] = holds
		more, all := d.byCases(x, like, further, left)
		found, complete = append(found, more...), complete && all
	}
	return found, complete
}
