package cegis

import (
	"fpverify/internal/budget"
	"fpverify/internal/float/softfloat"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A guess is the instance in which the source aims at what the target was seen to give: each NaN on
// the way to an observation takes the target's bits if it can, and undef takes the value that
// leads there. Other choices follow the mirror.
type guess struct {
	*decider
	settled map[*smt.Term]*smt.Term
	wishes  map[*smt.Term]semantics.NaNBits
	values  map[*smt.Term]*smt.Term
	// Signs are chosen last, when it is known what the other choices do to them.
	others, signs *smt.Substitution
	signedBy      map[*smt.Term]proof.Obligation
}

func isNaNChoice(c *semantics.Choice) bool { return c.Kind <= semantics.NaNPayload }

// guess returns the guess for a group, with some choices settled already.
func (d *decider) guess(group []proof.Obligation, settled map[*smt.Term]*smt.Term) instance {
	g := d.guessSigns(group)
	g.settled, g.wishes, g.values = settled, map[*smt.Term]semantics.NaNBits{}, map[*smt.Term]*smt.Term{}
	for _, o := range group {
		if o.Observation != nil {
			g.aim(o)
		}
	}
	return g
}

// guessSigns returns the instance that aims the signs of NaNs alone, and otherwise is the mirror.
func (d *decider) guessSigns(group []proof.Obligation) *guess {
	b := d.e.B
	g := &guess{decider: d, signedBy: map[*smt.Term]proof.Obligation{}}
	for _, o := range group {
		if o.Observation != nil {
			g.aimSign(o)
		}
	}
	g.others = b.Substitute(semantics.OfSource, g.chooseOther)
	positive := b.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term { return zeroIfVar(b, v) })
	g.signs = b.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		source, target := g.signedBy[v].Lanes()
		return b.Xor(target.NaN.Sign, positive.Of(g.others.Of(source.NaN.Sign)))
	})
	return g
}

// Of returns the instance of t.
func (g *guess) Of(t *smt.Term) *smt.Term { return g.signs.Of(g.others.Of(t)) }

// aim gives the choices behind one lane their goal, unless an earlier lane has.
func (g *guess) aim(o proof.Obligation) {
	b := g.e.B
	source, target := o.Lanes()
	if target.Marks()&semantics.OfSource != 0 {
		return // it is memory at a place that the source chooses
	}
	left := budget.Inversions
	if source.Encoding != nil && source.Encoding.Marks&semantics.OfSource != 0 {
		g.invert(source.Encoding, g.e.Encode(target), &left)
	}
	g.invert(source.Term, target.Term, &left)
	if source.Object != nil {
		g.invert(source.Object, target.Object, &left)
	}
	if !source.IsFloat() {
		return
	}
	for _, v := range b.VarsOf(semantics.OfSource, source.NaN.Quiet, source.NaN.Payload) {
		if _, taken := g.wishes[v]; !taken {
			g.wishes[v] = target.NaN
		}
	}
}

func (g *guess) aimSign(o proof.Obligation) {
	source, _ := o.Lanes()
	if !source.IsFloat() {
		return
	}
	for _, v := range g.e.B.VarsOf(semantics.OfSource, source.NaN.Sign) {
		c := g.e.ChoiceOf(v)
		if _, taken := g.signedBy[v]; !taken && (c.Kind == semantics.NaNSign || c.Kind == semantics.Arbitrary && c.Index == 1 && v.Sort == smt.Bool) {
			g.signedBy[v] = o
		}
	}
}

// invert follows the operations that can be undone from t down to arbitrary values, and notes what
// those must be for t to equal wanted.
func (g *guess) invert(t, wanted *smt.Term, left *int) {
	b := g.e.B
	if *left--; t.Marks&semantics.OfSource == 0 || *left < 0 {
		return
	}
	switch t.Op {
	case smt.OpVar:
		if g.values[t] == nil && g.e.ChoiceOf(t).Kind == semantics.Arbitrary {
			g.values[t] = wanted
		}
	case smt.OpIte:
		g.invert(t.Args[1], wanted, left)
		g.invert(t.Args[2], wanted, left)
	case smt.OpNot:
		g.invert(t.Args[0], b.Not(wanted), left)
	case smt.OpWithSign:
		if t.Args[1] == b.Not(b.Sign(t.Args[0])) {
			wanted = b.FNeg(wanted)
		}
		g.invert(t.Args[0], wanted, left)
	case smt.OpConvert, smt.OpRound, smt.OpFraction, smt.OpScale:
		g.invert(t.Args[0], b.Convert(t.Args[0].Format(), wanted, softfloat.NearestEven), left)
	case smt.OpToInt:
		g.invert(t.Args[0], b.FromInt(t.Args[0].Format(), wanted, softfloat.NearestEven), left)
	case smt.OpToBits:
		g.invert(t.Args[0], b.FromBits(t.Args[0].Format(), wanted), left)
	case smt.OpSExt:
		g.invert(t.Args[0], b.SExt(wanted, t.Args[0].Width()), left)
	case smt.OpExtract:
		whole := t.Args[0].Width()
		g.invert(t.Args[0], b.Shl(b.ZExt(wanted, whole), b.Int(int64(t.Param), whole)), left)
	case smt.OpConcat:
		low := t.Args[1].Width()
		g.invert(t.Args[0], b.Extract(wanted, low, t.Args[0].Width()), left)
		g.invert(t.Args[1], b.Extract(wanted, 0, low), left)
	case smt.OpXor, smt.OpAdd:
		for i, other := range t.Args {
			if other.Marks&semantics.OfSource == 0 && t.Op == smt.OpXor {
				g.invert(t.Args[1-i], b.Xor(wanted, other), left)
			} else if other.Marks&semantics.OfSource == 0 {
				g.invert(t.Args[1-i], b.Sub(wanted, other), left)
			}
		}
	}
}

func (g *guess) chooseOther(v *smt.Term) *smt.Term {
	if term := g.settled[v]; term != nil || v.Op != smt.OpVar {
		return term
	}
	if term := g.values[v]; term != nil {
		return term
	}
	if _, later := g.signedBy[v]; later {
		return nil
	}
	b, c := g.e.B, g.e.ChoiceOf(v)
	wish, wished := g.wishes[v]
	arbitrary := func(part int) bool { return c.Kind == semantics.Arbitrary && c.Index == part }
	switch {
	case !wished:
	case c.Kind == semantics.NaNCopy:
		width := min(wish.Payload.Width(), c.Offer.Payload.Width())
		same := b.Eq(b.AlignTop(g.others.Of(c.Offer.Payload), width), b.AlignTop(wish.Payload, width))
		return b.And(same, b.Implies(g.others.Of(c.Offer.Quiet), wish.Quiet))
	case c.Kind == semantics.NaNUnchanged, arbitrary(2):
		return b.Not(wish.Quiet)
	case c.Kind == semantics.NaNPayload, arbitrary(3):
		return b.AlignTop(wish.Payload, v.Width())
	}
	return g.mirror.choose(g.e, v, g.others)
}
