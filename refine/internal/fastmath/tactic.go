package fastmath

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A licensed is an encoding in which the source may be rewritten as its flags allow.
type licensed struct {
	*proof.Encoding
	expressions *Pair
	derivation  *Derivation
}

// UnderLicences decides a pair whose source has rewrite flags.
func UnderLicences(task proof.Task, rest proof.Rest) proof.Outcome {
	if !task.Origins {
		return rest(task)
	}
	e, err := task.Encode()
	if err != nil {
		return task.Undecided(nil, err)
	}
	var (
		p     = NewPair(e, task.Options.EveryFlag)
		l     licensed
		found *cegis.Failure
		tried []*smt.Term // the values that the last attempt offered
	)
	// The plain proof is often hopeless, and gets its full effort only if no flag is in use.
	if e.B.Size() <= budget.PlainTerms {
		differs := roundsDifferently(e, p)
		if model := sample(task, p, differs); model != nil {
			found = &cegis.Failure{Model: model, Group: e.Obligations, Goal: differs}
		} else if found, err = cegis.Decide(task.Within(smt.Quick), e); found == nil && err == nil {
			return proof.Proved(e)
		} else if found != nil && holdsWithoutValueFlags(task, e) {
			return counterexample.Refute(task, e, found)
		}
	}
	for _, effort := range []Effort{Changed, Every} {
		if l, err = rewrite(task, e, p, effort); err != nil {
			return task.Undecided(e, err)
		}
		switch {
		case len(l.derivation.Offered) > 0 && !slices.Equal(l.derivation.Offered, tried):
			tried = l.derivation.Offered
			if found, err = cegis.Decide(task, l.Encoding); found == nil && err == nil {
				out := proof.Proved(l.Encoding).Assuming(l.derivation.Assumptions()...)
				out.Warnings = l.derivation.Warnings()
				return out
			}
		case found == nil:
			if found, err = cegis.Decide(task, e); found == nil && err == nil {
				return proof.Proved(e)
			}
		}
		if errors.Is(err, cegis.ErrUndefOrder) && tried == nil {
			task.Origins = false
			return rest(task)
		}
		if err != nil {
			return task.Undecided(e, err)
		}
	}
	return unlicensed(task, e, l, found)
}

// InUse reports whether a proof has let the source be rewritten.
func InUse(out proof.Outcome) bool {
	return out.Encoding != nil && slices.ContainsFunc(out.Encoding.Src.Choices, func(c *semantics.Choice) bool { return c.Kind == semantics.Rewritten })
}

// roundsDifferently holds where the two sides give finite numbers of different sizes, which neither
// a choice of the source nor a value flag of the target explains.
func roundsDifferently(e *proof.Encoding, p *Pair) *smt.Term {
	b, differs := e.B, e.B.False
	if slices.ContainsFunc(e.Src.Choices, func(c *semantics.Choice) bool { return c.Kind > semantics.ZeroSign && c.Kind != semantics.Errno }) {
		return differs
	}
	// An unknown function may turn the bits of a NaN into any number.
	readsChoice := func(t *smt.Term) bool { return t.Op == smt.OpApply && t.Marks&semantics.OfSource != 0 }
	for _, o := range e.Obligations[1:] {
		if source, target := o.Lanes(); source.IsFloat() {
			x, y := b.FAbs(p.Neutral(source.Term)), b.FAbs(p.Neutral(target.Term))
			if x != y && (x.Marks|y.Marks)&semantics.Approximate == 0 && !slices.ContainsFunc(b.Cone(source.Term), readsChoice) {
				compared := p.Neutral(b.And(b.Not(e.Excuse), o.Observation.When, b.Not(source.Poison)))
				differs = b.Or(differs, b.And(compared, b.Is(x, smt.Finite), b.Is(y, smt.Finite), b.Ne(x, y)))
			}
		}
	}
	return differs
}

// sample returns a model of the goal that is quick to find, or nil. Ordinary arguments come first:
// among many, the prover's samples nearly always have one that is poison or NaN.
func sample(task proof.Task, p *Pair, goal *smt.Term) *smt.Model {
	if goal.IsZero() {
		return nil
	}
	for _, model := range p.Samples(smt.NewModel(), 4) {
		if model.Evaluate().Holds(goal) {
			return model
		}
	}
	return task.Aside().Within(smt.Sampling).Solve(p.B, goal).Model
}

func holdsQuickly(task proof.Task, e *proof.Encoding) bool {
	found, err := cegis.Decide(task.Aside().Within(smt.Quick), e)
	return found == nil && err == nil
}

// holdsWithoutValueFlags reports whether only the target's nnan, ninf and nsz are at fault.
func holdsWithoutValueFlags(task proof.Task, e *proof.Encoding) bool {
	bare := withFlags(e.Target, anyInstruction, 0, ir.ValueFlags)
	if bare == e.Target {
		return false
	}
	run, err := e.RunAside(bare, semantics.Target)
	if err != nil {
		return false
	}
	without := &proof.Encoding{Pair: e.Pair, World: e.World, Src: e.Src, Tgt: run}
	return without.Relate() == nil && holdsQuickly(task, without)
}

func rewrite(task proof.Task, e *proof.Encoding, p *Pair, effort Effort) (licensed, error) {
	d, err := p.Rewrite(effort, func() bool { return task.Err() != nil })
	if err != nil {
		return licensed{}, err
	}
	l := licensed{&proof.Encoding{Pair: e.Pair, World: e.World, Src: d.Run, Tgt: e.Tgt}, p, d}
	if err = l.Relate(); err != nil {
		return l, err
	}
	return l, task.Err()
}

// unlicensed returns the verdict for a failure that none of the rewritings found can mend. It stands
// only if no other rewriting can exist.
func unlicensed(task proof.Task, e *proof.Encoding, l licensed, f *cegis.Failure) proof.Outcome {
	broken := l.sameAs(f)
	values, poisoned, folded := l.values(f.Model), false, l.derivation.folded
	var terms []*smt.Term
	for _, o := range broken {
		if terms = append(terms, l.Src.UB); o.Observation != nil {
			source, target := o.Lanes()
			terms, poisoned = append(terms, source.Term, o.Observation.When), poisoned || values.Holds(target.Poison)
			folded = cmp.Or(folded, foldedBehind(source, target))
		}
	}
	doubt := l.derivation.DoubtOn(values, poisoned, terms...)
	if doubt.Approximate {
		return proof.Open(e, "the mismatch lies behind %s, which afn or !fpmath lets be approximate", doubt.Instr.Ref())
	}
	if folded != nil && !poisoned && task.Options.Inputs == nil {
		return proof.Open(e, "the flags of %s may let its constant operands fold to another value", folded.Ref())
	}
	why := ""
	if l.derivation.Wraps(values) {
		why = "Regrouping would allow it, but here the integer arithmetic on an exponent wraps."
	} else if barred, clearly := l.derivation.IsBarred(values); clearly {
		why = "The two sides are equal elsewhere, but no flag allows a pole that the source does not have, or a narrower domain."
	} else if barred {
		return proof.Open(e, "the target may have a pole that the source lacks, or a narrower domain")
	} else if doubt.Instr != nil || !task.Options.VerdictOnly {
		why = lackingFlags(task, e, l.expressions)
	}
	if doubt.Instr != nil && why == "" {
		if f = l.unequalOverTheReals(f, broken); f == nil {
			return proof.Open(e, "no steps were found by which the flags of %s lead to the target", doubt.Instr.Ref())
		}
		why = "The two sides differ over the real numbers too, which no flag allows."
	}
	// The example is one of the plain runs, and so may first show a difference that is licensed.
	if why == "" && len(l.derivation.Offered) > 0 && len(broken) > 0 && broken[0].Observation != nil {
		why = "With the rewrites that the flags allow, this still differs: " + broken[0].Observation.Place + "."
	}
	result := counterexample.Refute(task, e, f)
	if result.Verdict == verdict.Invalid && why != "" {
		result.Reason += " " + why
	}
	return result
}

// values evaluates terms in a model, where the source's other choices change nothing.
func (l licensed) values(m *smt.Model) *smt.Evaluation {
	return proof.WithNeutralChoices(m, l.Src).Evaluate()
}

// sameAs returns the obligations that stand where those of a failure do in its own encoding, and
// that its model breaks.
func (l licensed) sameAs(f *cegis.Failure) []proof.Obligation {
	values := l.values(f.Model)
	return slices.DeleteFunc(slices.Clone(l.Obligations), func(o proof.Obligation) bool {
		return values.Holds(o.Holds) || !slices.ContainsFunc(f.Group, func(other proof.Obligation) bool {
			return o.Lane == other.Lane && (o.Observation == nil) == (other.Observation == nil) &&
				(o.Observation == nil || o.Observation.Place == other.Observation.Place)
		})
	})
}

// lackingFlags says which flags the source would need for the rewrite, or returns "".
func lackingFlags(task proof.Task, e *proof.Encoding, p *Pair) string {
	l, err := rewrite(task, e, p, Lenient)
	if err != nil || len(l.derivation.Lacks) == 0 || !holdsQuickly(task, l.Encoding) {
		return ""
	}
	return "The two sides are equal over the real numbers, but the rewrite needs " + strings.Join(l.derivation.Lacks, ", ") + "."
}

// unequalOverTheReals returns a failure that no regrouping can mend, or nil.
func (l licensed) unequalOverTheReals(f *cegis.Failure, broken []proof.Obligation) *cegis.Failure {
	const samples = 16
	broken = slices.DeleteFunc(broken, func(o proof.Obligation) bool { return o.Observation == nil })
	for _, model := range l.expressions.Samples(f.Model, samples) {
		values := l.values(model)
		for _, o := range broken {
			if !l.derivation.staysFinite(values) {
				continue // regrouping may change an overflow or a NaN, and so whatever comes of one
			}
			if apart := l.B.And(l.expressions.Neutral(l.B.Not(l.Met(o))), l.expressions.FarApart(o.Lanes())); values.Holds(apart) {
				return &cegis.Failure{Model: model, Group: f.Group, Goal: apart}
			}
		}
	}
	if slices.ContainsFunc(broken, func(o proof.Obligation) bool { return l.expressions.Unequal(o.Lanes()) }) {
		return f
	}
	return nil
}

// Note says which rewrite flags would allow a wrong rewrite of a source that has none.
func Note(task proof.Task) []string {
	if HasLicence(task.Source) {
		return nil
	}
	task.Origins, task.Unroll = true, 1 // a note is not worth the time that nested loops take
	e, err := task.Encode()
	if err != nil {
		return nil
	}
	if why := lackingFlags(task, e, NewPair(e, task.Options.EveryFlag)); why != "" {
		return []string{why}
	}
	return nil
}
