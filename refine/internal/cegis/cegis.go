// Package cegis removes the quantifier over the source's choices, by counterexample-guided
// synthesis of Skolem terms for them.
package cegis

import (
	"cmp"
	"errors"
	"slices"

	"fpverify/internal/budget"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A Failure is a model of the inputs and the target's choices in which no choices of the source
// meet a group of obligations.
type Failure struct {
	Model *smt.Model
	Group []proof.Obligation
	// Goal holds where the instances that were tried all fail.
	Goal *smt.Term
}

// ErrUndefOrder is the answer where only the order of the choices keeps the source from matching.
var ErrUndefOrder = errors.New("the source must fix its choices before the target's undef is read, and no such choices were found")

var errChoices = errors.New("no finite set of the source's choices was found that covers every input")

// A decider removes the quantifier over the source's choices. It replaces them by terms: any such
// instance that meets the obligations is a proof, however it was found.
type decider struct {
	task   proof.Task
	e      *proof.Encoding
	mirror *Mirror
	proven map[string]bool // the shapes of goals that have no model
}

// Decide returns a failure, or nil if every obligation holds.
func Decide(task proof.Task, e *proof.Encoding) (*Failure, error) { return decide(task, e, true) }

// DecideUntilOpen is Decide for a caller that wants only a proof: it stops at what it cannot settle.
func DecideUntilOpen(task proof.Task, e *proof.Encoding) (*Failure, error) {
	return decide(task, e, false)
}

func decide(task proof.Task, e *proof.Encoding, seeksFailure bool) (*Failure, error) {
	d := &decider{task: task, e: e, mirror: NewMirror(e)}
	var open error
	for _, group := range e.TiedGroups() {
		found, err := d.decideGroup(group)
		if found != nil || err != nil && (!seeksFailure || task.Err() != nil) {
			return found, err
		}
		if open == nil {
			open = err
		}
	}
	return nil, open
}

func (d *decider) decideGroup(group []proof.Obligation) (*Failure, error) {
	e := d.e
	cancels := func(i instance) bool {
		return !slices.ContainsFunc(group, func(o proof.Obligation) bool { return i.Of(o.Holds) != e.B.True })
	}
	var marks smt.Marks
	for _, o := range group {
		marks |= o.Holds.Marks
	}
	unordered := marks&semantics.TargetUndef == 0 || marks&semantics.SourceChoice == 0
	switch {
	case cancels(d.mirror), unordered && marks&semantics.OfSource != 0 && cancels(d.guessSigns(group)):
		return nil, d.task.Solve(e.B, e.B.False).Unknown
	case unordered:
		return d.cover(group)
	}
	// The source makes its own choices once, and each use of the target's undef comes after.
	if found, err := d.cover(d.withChoicesFixed(group)); found == nil {
		return nil, err
	}
	found, err := d.cover(group)
	if found == nil && err == nil {
		err = ErrUndefOrder
	}
	return found, err
}

// withChoicesFixed settles the source's own choices by terms that are blind to the target's undef.
func (d *decider) withChoicesFixed(group []proof.Obligation) []proof.Obligation {
	b, guess := d.e.B, d.guess(group, nil)
	blind := b.Substitute(semantics.TargetUndef, func(v *smt.Term) *smt.Term { return zeroIfVar(b, v) })
	fix := b.Substitute(semantics.SourceChoice, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		if term := d.mirror.PartnerOf(v); term != nil {
			return blind.Of(term)
		}
		return blind.Of(guess.Of(v))
	})
	fixed := slices.Clone(group)
	for i := range fixed {
		fixed[i].Holds = fix.Of(fixed[i].Holds)
	}
	return fixed
}

func zeroIfVar(b *smt.Builder, t *smt.Term) *smt.Term {
	if t.Op != smt.OpVar {
		return nil
	}
	return b.Zero(t.Sort)
}

// cover looks for instances that between them meet the group everywhere. A model that escapes them
// all is a failure, or else shows the next instance.
func (d *decider) cover(group []proof.Obligation) (*Failure, error) {
	// Where only the conditions of branches were rewritten, the mirror is far the easier instance.
	if len(d.e.Source.Blocks) > 1 && !d.task.Options.NoShortcuts && d.task.Impossible(d.e.B, d.e.B.Not(d.mirror.Of(d.e.Met(group...)))) {
		return nil, nil
	}
	b, first := d.e.B, d.guess(group, nil)
	model, err := d.escapeFrom(first, group)
	if model == nil {
		return nil, err
	}
	met := d.e.Met(group...)
	goal := b.And(b.Not(first.Of(met)), b.Not(d.mirror.Of(met)))
	for round := range budget.Instances {
		if round == budget.QuickInstances && d.task.Budget.Ticks != nil && d.e.B.Size() > budget.SkeletonTerms {
			break
		}
		if model.Evaluate().Holds(goal) {
			next, err := d.instanceFor(model, group, first)
			if err != nil {
				return nil, err
			}
			if next == nil {
				return &Failure{model, group, goal}, nil
			}
			goal = b.And(goal, b.Not(next))
		}
		if model, err = d.satisfy(goal); model == nil {
			return nil, err
		}
	}
	return nil, errChoices
}

// escapeFrom returns a model in which the instance misses an obligation, or nil.
func (d *decider) escapeFrom(i instance, group []proof.Obligation) (*smt.Model, error) {
	for _, o := range group {
		if model, err := d.satisfy(d.e.B.Not(i.Of(d.e.Met(o)))); model != nil || err != nil {
			return model, err
		}
	}
	return nil, nil
}

// satisfy proves goals that differ only in their variables once, as those of equal lanes do.
func (d *decider) satisfy(goal *smt.Term) (*smt.Model, error) {
	b, shape := d.e.B, ""
	if !goal.IsConst() && len(d.e.Obligations) > 2 && !d.task.Options.NoShortcuts {
		if shape = b.Shape(goal); d.proven[shape] {
			d.task.Credit("equal-lanes-once")
			return nil, nil
		}
	}
	answer := d.task.Solve(b, goal)
	if answer.Proved && shape != "" {
		if d.proven == nil {
			d.proven = map[string]bool{}
		}
		d.proven[shape] = true
	}
	return answer.Model, answer.Unknown
}

// instanceFor returns an instance of the group's condition that holds in the model, or nil if no
// choices of the source meet it there.
func (d *decider) instanceFor(model *smt.Model, group []proof.Obligation, first instance) (*smt.Term, error) {
	b, met := d.e.B, d.e.Met(group...)
	open := proof.InModel(b, model).Of(met)
	answer := d.task.Aside().Solve(b, open)
	witness := answer.Model
	if witness == nil {
		return nil, answer.Unknown
	}
	values := model.Evaluate()
	general := d.generalize(open, witness, values, group, first)
	if next := d.guess(group, general).Of(met); values.Holds(next) {
		return next, nil
	}
	for _, v := range b.VarsOf(semantics.OfSource, met) {
		if general[v] == nil || values.Of(general[v]) != witness.Vars[v] {
			general[v] = b.Const(v.Sort, witness.Vars[v])
		}
	}
	if next := d.guess(group, general).Of(met); values.Holds(next) {
		return next, nil
	}
	return nil, cmp.Or(d.e.Approximation(met), errChoices)
}

// generalize returns terms for the choices of a witness, those of NaN bits aside, that serve in the
// model as well and are likely to serve elsewhere. It updates the witness to their values.
func (d *decider) generalize(open *smt.Term, witness *smt.Model, values *smt.Evaluation, group []proof.Obligation, first instance) map[*smt.Term]*smt.Term {
	b, general := d.e.B, map[*smt.Term]*smt.Term{}
	for _, v := range b.VarsOf(semantics.OfSource, open) {
		if isNaNChoice(d.e.ChoiceOf(v)) && v.Sort == smt.Bool {
			continue
		}
		found := witness.Vars[v]
		general[v] = b.Const(v.Sort, found)
		for _, candidate := range d.candidates(v, group, first) {
			if witness.Vars[v] = values.Of(candidate); witness.Vars[v] == found || witness.Evaluate().Holds(open) {
				general[v], found = candidate, witness.Vars[v]
				break
			}
		}
		witness.Vars[v] = found
	}
	return general
}

// candidates lists terms that may stand for a choice, the likeliest first.
func (d *decider) candidates(v *smt.Term, group []proof.Obligation, first instance) []*smt.Term {
	b := d.e.B
	if v.Sort == smt.Bool {
		return []*smt.Term{first.Of(v)}
	}
	terms := []*smt.Term{first.Of(v), b.Zero(v.Sort)}
	if f := v.Format(); v.Sort.IsFloat() {
		terms = append(terms, b.Number(f, f.NaN()), b.FNeg(terms[1]), b.Number(f, f.One()))
	} else {
		terms = append(terms, b.Int(-1, v.Width()), b.Int(1, v.Width()))
	}
	for _, t := range slices.Backward(b.Cone(d.e.Met(group...))) {
		if t.Sort == v.Sort && t.Marks&semantics.OfSource == 0 && len(terms) < budget.Candidates {
			if terms = append(terms, t); t.Sort.IsFloat() {
				terms = append(terms, b.FNeg(t))
			}
		}
	}
	return terms
}
