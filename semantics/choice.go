package semantics

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// ChoiceKind says what a choice decides.
type ChoiceKind uint8

// The kinds of choice.
const (
	NaNSign      ChoiceKind = iota
	NaNCopy                 // take the payload that Offer holds
	NaNUnchanged            // keep a copied NaN signalling
	NaNPayload              // any payload
	ZeroSign                // nsz: the sign that a zero is read with
	Flush                   // make a subnormal zero
	Fuse                    // round fmuladd once
	Signal                  // let a signalling operand make the result NaN
	Order                   // of a reduction
	Arbitrary               // a part of undef, of frozen poison or of an unspecified result
	Accuracy                // how an inexact function rounds, under an assumption
	Errno                   // write errno, though the call is marked as not doing so
	Rewritten               // give a value that a rewrite flag allows
)

// A Choice is a variable that the semantics leave to a run, with hints for choosing it well.
type Choice struct {
	Kind  ChoiceKind
	Var   *smt.Term
	Instr *ir.Instr
	Lane  int
	// Index is the operand that it concerns, or -1; of an Arbitrary choice, the part of the lane.
	Index int
	// Subject is the value that it concerns, and Context the operation, or nil. Choices that
	// agree in them play the same part in their runs.
	Subject, Context *smt.Term
	// Neutral is the value that changes nothing; nil stands for zero.
	Neutral *smt.Term
	// Likely, if not nil, is the value under which the operation disappears, as a rewrite may have made it.
	Likely *smt.Term
	// Offer is the NaN that a NaNCopy takes.
	Offer NaNBits
	// Whole is the lane that an Arbitrary choice is a part of, or nil.
	Whole *Lane
	// Effective holds where the choice makes a difference; nil stands for always.
	Effective *smt.Term

	key      key
	ofScalar bool // an undef operand that is no scalable vector, whatever its instruction is
}

// ChoiceOf returns the choice that v decides, or nil.
func (w *World) ChoiceOf(v *smt.Term) *Choice { return w.choices[v] }

func (r *Run) marks() (once, undef smt.Marks) {
	if r.Side == Source {
		return SourceChoice, SourceUndef
	}
	return TargetChoice, TargetUndef
}

func (r *Run) record(c *Choice, s smt.Sort, marks smt.Marks) *Choice {
	c.Var = r.variable(c.key, s, marks)
	if !c.Var.IsConst() {
		r.choices[c.Var] = c
	}
	r.Choices = append(r.Choices, c)
	return c
}

// decide returns a new choice of the instruction. tag comes from site.tag. effective, if not nil,
// says where a value of the choice makes a difference.
func (s *site) decide(tag key, c Choice, sort smt.Sort, effective func(v *smt.Term) *smt.Term) *smt.Term {
	c.Instr, c.Lane = s.in, s.lane
	one := func(marks smt.Marks) *smt.Term {
		copied := c
		copied.key = tag.with(int(c.Kind), c.Index, int(marks))
		s.record(&copied, sort, marks)
		if effective != nil {
			copied.Effective = effective(copied.Var)
		}
		return copied.Var
	}
	// Each use of a result computed from undef sees another operand, and so another choice.
	once, undef := s.marks()
	switch varies := s.operandsVary(); {
	case varies == s.B.False, c.Kind == Arbitrary && s.Side == Source: // an unspecified result is not undef
		return one(once)
	case varies == s.B.True:
		return one(undef)
	default:
		return s.B.Ite(varies, one(undef), one(once))
	}
}

// operandsVary holds where the operands of this lane differ from what one fixed use sees.
func (s *site) operandsVary() *smt.Term {
	if s.varies != nil {
		return s.varies
	}
	s.varies = s.B.False
	for _, arg := range s.in.Args {
		if arg.Kind == ir.Undef || arg.Kind == ir.Aggregate && s.lane < len(arg.Elems) && arg.Elems[s.lane].Kind == ir.Undef {
			s.varies = s.B.Truth(s.in.Op != "select" && s.in.Op != "phi")
		}
	}
	for i, x := range s.operands {
		if x.Marks()&Undefs != 0 && s.varies != s.B.True {
			fixed := s.rename(Value{x}, s.key.with(s.lane, i, -1), true)[0]
			s.varies = s.B.Or(s.varies, s.B.Not(s.Same(x, fixed)))
		}
	}
	return s.varies
}

// arbitrary returns a lane of any bits, chosen once or else at each use. subject may be nil.
func (s *site) arbitrary(t *ir.Type, k key, eachUse bool, subject, effective *smt.Term) Lane {
	marks, undef := s.marks()
	if eachUse {
		marks = undef
	}
	whole := new(Lane)
	*whole = s.anyLane(t, func(part int, sort smt.Sort) *smt.Term {
		c := &Choice{Kind: Arbitrary, Instr: s.in, Lane: s.lane, Index: part, Subject: subject, Whole: whole, Effective: effective}
		c.key = k.with(part)
		return s.record(c, sort, marks).Var
	})
	return *whole
}

// rename gives each undef in v a new variable: for another use, or else fixed for good.
func (s *site) rename(v Value, k key, fix bool) Value {
	var marks smt.Marks
	for _, x := range v {
		marks |= x.Marks()
	}
	if marks&Undefs == 0 {
		return v
	}
	marks, undef := s.marks()
	if !fix {
		marks = undef
	}
	var copies []*Choice
	renaming := s.B.Substitute(undef, func(old *smt.Term) *smt.Term {
		if old.Op != smt.OpVar {
			return nil
		}
		c := *s.choices[old]
		c.key = k.with(int(c.key))
		copies = append(copies, s.record(&c, old.Sort, marks))
		return c.Var
	})
	renamed := make(Value, len(v))
	for i, x := range v {
		renamed[i] = x.Map(renaming.Of)
	}
	for i := 0; i < len(copies); i++ {
		c := copies[i]
		if c.Whole != nil {
			whole := c.Whole.Map(renaming.Of)
			c.Whole = &whole
		}
		for _, hint := range []**smt.Term{&c.Subject, &c.Context, &c.Neutral, &c.Likely, &c.Offer.Quiet, &c.Offer.Payload, &c.Effective} {
			if *hint != nil {
				*hint = renaming.Of(*hint)
			}
		}
	}
	return renamed
}

// requireDefined makes it undefined behaviour for v to be poison or to differ between uses.
func (s *site) requireDefined(v Value, what string) {
	b, again := s.B, s.rename(v, s.tag(), false)
	for i, x := range v {
		s.fault(x.Poison, what+" is poison")
		if x.Marks()&Undefs != 0 {
			s.fault(b.Not(s.Same(x, again[i])), what+" is undef")
		}
	}
}

func freeze(s *site) Value {
	v := s.rename(s.args[0], s.tag(), true)
	return s.fill(s.in.Type, func(t *ir.Type, i int) Lane {
		x := v[i]
		if x.Poison == s.B.False {
			return x
		}
		s.lane = i
		frozen := s.arbitrary(t, s.key.with(i), false, x.Poison, x.Poison)
		poison := x.Poison
		x.Poison = s.B.False
		return s.choose(poison, frozen, x)
	})
}
