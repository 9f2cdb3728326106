package core

import (
	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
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
	RegroupedNaN            // which NaN a regrouped sum or product is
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
	// BlindSign is the sign of a ZeroSign's operand where no earlier such choice changes anything.
	BlindSign *smt.Term
	// Likely, if not nil, is the value under which the operation disappears, as a rewrite may have made it.
	Likely *smt.Term
	// Offer is the NaN that a NaNCopy takes.
	Offer val.NaNBits
	// Whole is the lane that an Arbitrary choice is a part of, or nil.
	Whole *val.Lane
	// Reached holds where it is made.
	Reached *smt.Term
	// Effective holds where the choice makes a difference; nil stands for always.
	Effective *smt.Term

	Key      Key
	ofScalar bool // an undef operand that is no scalable vector, whatever its instruction is
}

// A Guide steers a run of the source. Whatever it does, the run must stay one that the source allows.
type Guide interface {
	// Choose returns a term to stand for a choice that is made once, or nil to leave it open.
	Choose(c *Choice, s smt.Sort) *smt.Term
	// Reconsider returns the result of arithmetic, in which it may take lanes from another execution.
	Reconsider(v val.Value, again func() val.Value) val.Value
	// Value returns an instruction's result, or one that refines it wherever the run gets there.
	Value(run *Run, in *ir.Instr, v val.Value) val.Value
}

// ChoiceOf returns the choice that v decides, or nil.
func (w *World) ChoiceOf(v *smt.Term) *Choice { return w.choices[v] }

// Marks returns those of the run's choices: made once, and made at each use.
func (r *Run) Marks() (once, undef smt.Marks) {
	if r.Side == Source {
		return SourceChoice, SourceUndef
	}
	return TargetChoice, TargetUndef
}

// Record gives a choice its variable.
func (r *Run) Record(c *Choice, s smt.Sort, marks smt.Marks) *Choice {
	c.Var, c.Reached = nil, r.Reached
	if r.Guide != nil && marks == SourceChoice {
		c.Var = r.Guide.Choose(c, s)
	}
	if c.Var == nil {
		if c.Var = r.Variable(c.Key, s, marks); !c.Var.IsConst() {
			r.choices[c.Var] = c
		}
	}
	r.Choices = append(r.Choices, c)
	return c
}

// Decide returns a new choice of the instruction. tag comes from Site.Tag. effective, if not nil,
// says where a value of the choice makes a difference.
func (s *Site) Decide(tag Key, c Choice, sort smt.Sort, effective func(v *smt.Term) *smt.Term) *smt.Term {
	c.Instr, c.Lane = s.In, s.Lane
	one := func(marks smt.Marks) *smt.Term {
		copied := c
		copied.Key = tag.With(int(c.Kind), c.Index, int(marks))
		s.Record(&copied, sort, marks)
		if effective != nil {
			copied.Effective = effective(copied.Var)
		}
		return copied.Var
	}
	// Each use of a result computed from undef sees another operand, and so another choice.
	once, undef := s.Marks()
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
func (s *Site) operandsVary() *smt.Term {
	if s.Varies != nil {
		return s.Varies
	}
	s.Varies = s.B.False
	for _, arg := range s.In.Args {
		if arg.Kind == ir.Undef || arg.Kind == ir.Aggregate && s.Lane < len(arg.Elems) && arg.Elems[s.Lane].Kind == ir.Undef {
			s.Varies = s.B.Truth(s.In.Op != "select" && s.In.Op != "phi")
		}
	}
	for i, x := range s.Operands {
		if x.Marks()&Undefs != 0 && s.Varies != s.B.True {
			fixed := s.Rename(val.Value{x}, s.Key.With(s.Lane, i, -1), true)[0]
			s.Varies = s.B.Or(s.Varies, s.B.Not(s.Same(x, fixed)))
		}
	}
	return s.Varies
}

// Arbitrary returns a lane of any bits, chosen once or else at each use. subject may be nil.
func (s *Site) Arbitrary(t *ir.Type, k Key, eachUse bool, subject, effective *smt.Term) val.Lane {
	marks, undef := s.Marks()
	if eachUse {
		marks = undef
	}
	whole := new(val.Lane)
	*whole = s.AnyLane(t, func(part int, sort smt.Sort) *smt.Term {
		c := &Choice{Kind: Arbitrary, Instr: s.In, Lane: s.Lane, Index: part, Subject: subject, Whole: whole, Effective: effective}
		c.Key = k.With(part)
		return s.Record(c, sort, marks).Var
	})
	return *whole
}

// Rename gives each undef in v a new variable: for another use, or else fixed for good.
func (s *Site) Rename(v val.Value, k Key, fix bool) val.Value {
	var marks smt.Marks
	for _, x := range v {
		marks |= x.Marks()
	}
	if marks&Undefs == 0 {
		return v
	}
	marks, undef := s.Marks()
	if !fix {
		marks = undef
	}
	var copies []*Choice
	renaming := s.B.Substitute(undef, func(old *smt.Term) *smt.Term {
		if old.Op != smt.OpVar {
			return nil
		}
		c := *s.choices[old]
		c.Key = k.With(int(c.Key))
		copies = append(copies, s.Record(&c, old.Sort, marks))
		return c.Var
	})
	renamed := make(val.Value, len(v))
	for i, x := range v {
		renamed[i] = x.Map(renaming.Of)
	}
	for i := 0; i < len(copies); i++ {
		c := copies[i]
		if c.Whole != nil {
			whole := c.Whole.Map(renaming.Of)
			c.Whole = &whole
		}
		for _, hint := range []**smt.Term{&c.Subject, &c.Context, &c.Neutral, &c.BlindSign, &c.Likely, &c.Offer.Quiet, &c.Offer.Payload, &c.Effective} {
			if *hint != nil {
				*hint = renaming.Of(*hint)
			}
		}
	}
	return renamed
}

// RequireDefined makes it undefined behaviour for v to be poison or to differ between uses.
func (s *Site) RequireDefined(v val.Value, what string) {
	b, again := s.B, s.Rename(v, s.Tag(), false)
	for i, x := range v {
		s.Fault(x.Poison, fault.Poison, what)
		if x.Marks()&Undefs != 0 {
			s.Fault(b.Not(s.Same(x, again[i])), fault.Undef, what)
		}
	}
}

// Accuracy returns the run's choice of how a function rounds at the place that subject stands for.
// Zero is the best rounding.
func (s *Site) Accuracy(k Key, subject *smt.Term, sort smt.Sort) *smt.Term {
	for _, c := range s.Choices {
		if c.Kind == Accuracy && c.Subject == subject && c.Var.Sort == sort {
			return c.Var
		}
	}
	once, _ := s.Marks()
	return s.Record(&Choice{Kind: Accuracy, Instr: s.In, Lane: s.Lane, Index: -1, Subject: subject, Key: k}, sort, once).Var
}

// DefinedWhere returns a lane that must not be poison or undef where cond holds.
func (s *Site) DefinedWhere(cond *smt.Term, x val.Lane, what string) val.Lane {
	outer := s.Reached
	s.Reached = s.B.And(outer, cond)
	s.RequireDefined(val.Value{x}, what)
	s.Reached = outer
	return s.Rename(val.Value{x}, s.Tag(), true)[0]
}

// UseAgain returns v as one more use sees it, after the run.
func (r *Run) UseAgain(v val.Value, index int) val.Value {
	s := Site{Frame: &Frame{Run: r}}
	return s.Rename(v, RunKey.With(int(r.Side), index, -1), false)
}

// PerLane reports whether each lane of a scalable vector makes the choice for itself.
func (c *Choice) PerLane() bool {
	return !c.ofScalar && c.Instr != nil && scan.IsScalable(c.Instr.Type) && c.Instr.Op != "insertelement" && c.Instr.Op != "shufflevector"
}

// Unchosen returns the substitution under which no choice of either side changes anything, and each
// fmuladd fuses where the condition holds.
func (w *World) Unchosen(fuses *smt.Term) (unchosen *smt.Substitution) {
	unchosen = w.B.Substitute(OfSource|OfTarget, func(v *smt.Term) *smt.Term {
		switch c := w.ChoiceOf(v); {
		case v.Op != smt.OpVar:
			return nil
		case c != nil && c.Kind == Fuse:
			return fuses
		case c != nil && c.Neutral != nil:
			return unchosen.Of(c.Neutral)
		}
		return w.B.Zero(v.Sort)
	})
	return unchosen
}
