package cegis

import (
	"cmp"

	"fpverify/internal/float/softfloat"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// An instance replaces each choice of the source by a term without any.
type instance interface{ Of(*smt.Term) *smt.Term }

// A Mirror is the instance in which the source chooses as the target does wherever their choices
// play the same part, and otherwise changes nothing. Code that was not rewritten then cancels.
type Mirror struct {
	*smt.Substitution
	partners map[*smt.Term]*smt.Term
}

// A role is what is compared of two choices. Looser roles leave fields out.
type role struct {
	looseness        int
	kind             semantics.ChoiceKind
	sort             smt.Sort
	eachUse          bool
	index, lane      int
	subject, context *smt.Term
	op               string
}

// rolesOf returns the roles of a choice, the strictest first. of maps its terms to the target's.
func rolesOf(c *semantics.Choice, of func(*smt.Term) *smt.Term) []role {
	strict := role{kind: c.Kind, sort: c.Var.Sort, eachUse: c.Var.Marks&semantics.Undefs != 0, index: c.Index}
	if c.Subject != nil {
		strict.subject = smt.Unsigned(of(c.Subject))
	}
	if c.Context != nil {
		strict.context = smt.Unsigned(of(c.Context))
	}
	if c.Kind == semantics.Arbitrary {
		strict.lane = c.Lane
	}
	loose := strict
	if c.Instr != nil {
		strict.op = c.Instr.Op
	}
	if loose.looseness++; c.Kind == semantics.Arbitrary {
		// The rewrite may have changed the type of an undef operand.
		retyped := loose
		retyped.looseness, retyped.sort = 2, smt.Bool
		return []role{strict, loose, retyped}
	}
	loose.index = min(c.Index, 0)
	if c.Subject == nil {
		return []role{strict, loose}
	}
	loosest := loose
	loosest.looseness, loosest.context = 2, nil
	return []role{strict, loose, loosest}
}

// NewMirror pairs the choices of the two runs.
func NewMirror(e *proof.Encoding) *Mirror {
	m := &Mirror{partners: map[*smt.Term]*smt.Term{}}
	m.Substitution = e.B.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term { return m.choose(e, v, m.Substitution) })
	if len(e.Src.Choices) == 0 || len(e.Tgt.Choices) == 0 {
		return m
	}
	align(e, m.partners)
	type players struct {
		choices []*semantics.Choice
		taken   int
	}
	cast := make(map[role]*players, 2*len(e.Tgt.Choices))
	for _, c := range e.Tgt.Choices {
		for _, r := range rolesOf(c, func(t *smt.Term) *smt.Term { return t }) {
			if cast[r] == nil {
				cast[r] = &players{}
			}
			cast[r].choices = append(cast[r].choices, c)
		}
	}
	// Choices come in the order of execution, so the terms of each have their partners already.
	for _, c := range e.Src.Choices {
		if m.partners[c.Var] != nil {
			continue
		}
		roles := rolesOf(c, m.Of)
		if c.Likely != nil {
			roles = roles[:1]
		}
		for _, r := range roles {
			if p := cast[r]; p != nil {
				m.partners[c.Var] = m.imitation(e.B, c, p.choices[min(p.taken, len(p.choices)-1)])
				p.taken++
				break
			}
		}
	}
	return m
}

// imitation returns the term by which c does what the target's choice does, or nil.
func (m *Mirror) imitation(b *smt.Builder, c, target *semantics.Choice) *smt.Term {
	partner := target.Var
	switch v := c.Var; {
	case c.Kind == semantics.ZeroSign && c.Index >= 0 && (c.BlindSign.Marks|target.BlindSign.Marks)&semantics.Undefs == 0:
		// It flips its zero where the target does, though a negation may have moved.
		return b.Xor(partner, b.Xor(target.BlindSign, m.Of(c.BlindSign)))
	case v.Sort.IsFloat() != partner.Sort.IsFloat():
		return nil
	case v.Sort.IsFloat():
		return b.Convert(v.Format(), partner, softfloat.NearestEven)
	case c.Index == 0:
		return b.SExt(partner, v.Width())
	}
	return b.AlignTop(partner, c.Var.Width())
}

// PartnerOf returns the term that stands for a choice of the source, or nil if the target has none like it.
func (m *Mirror) PartnerOf(v *smt.Term) *smt.Term { return m.partners[v] }

// choose returns the partner of v, or its likeliest value in the instance under way.
func (m *Mirror) choose(e *proof.Encoding, v *smt.Term, under instance) *smt.Term {
	if partner := m.partners[v]; partner != nil || v.Op != smt.OpVar {
		return partner
	}
	if usual := cmp.Or(e.ChoiceOf(v).Likely, e.ChoiceOf(v).Neutral); usual != nil {
		return under.Of(usual)
	}
	return e.B.Zero(v.Sort)
}
