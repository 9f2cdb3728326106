package refine

import (
	"cmp"
	"errors"
	"slices"

	"fpverify/semantics"
	"fpverify/smt"
)

// A failure is a model of the inputs and the target's choices in which no choices of the source
// meet a group of obligations.
type failure struct {
	model *smt.Model
	group []obligation
	// goal holds where the instances that were tried all fail.
	goal *smt.Term
}

var (
	errUndefOrder = errors.New("the source must fix its choices before the target's undef is read, and no such choices were found")
	errChoices    = errors.New("no finite set of the source's choices was found that covers every input")
)

// A decider removes the quantifier over the source's choices. It replaces them by terms: any such
// instance that meets the obligations is a proof, however it was found.
type decider struct {
	*checker
	e      *encoding
	mirror *mirror
	proven map[string]bool // the shapes of goals that have no model
}

// decide returns a failure, or nil if every obligation holds.
func (c *checker) decide(e *encoding) (*failure, error) {
	d := &decider{checker: c, e: e, mirror: newMirror(e)}
	var open error
	for _, group := range e.tiedGroups() {
		found, err := d.decideGroup(group)
		if found != nil || c.prover.Err() != nil && err != nil {
			return found, err
		}
		if open == nil {
			open = err
		}
	}
	return nil, open
}

func (d *decider) decideGroup(group []obligation) (*failure, error) {
	e := d.e
	cancels := func(i instance) bool {
		return !slices.ContainsFunc(group, func(o obligation) bool { return i.Of(o.holds) != e.B.True })
	}
	var marks smt.Marks
	for _, o := range group {
		marks |= o.holds.Marks
	}
	unordered := marks&semantics.TargetUndef == 0 || marks&semantics.SourceChoice == 0
	switch {
	case cancels(d.mirror), unordered && marks&semantics.OfSource != 0 && cancels(d.guessSigns(group)):
		_, err := d.prover.Satisfy(e.B, e.B.False)
		return nil, err
	case unordered:
		return d.cover(group)
	}
	// The source makes its own choices once, and each use of the target's undef comes after.
	if found, err := d.cover(d.withChoicesFixed(group)); found == nil {
		return nil, err
	}
	found, err := d.cover(group)
	if found == nil && err == nil {
		err = errUndefOrder
	}
	return found, err
}

// withChoicesFixed settles the source's own choices by terms that are blind to the target's undef.
func (d *decider) withChoicesFixed(group []obligation) []obligation {
	b, guess := d.e.B, d.guess(group, nil)
	blind := b.Substitute(semantics.TargetUndef, func(v *smt.Term) *smt.Term { return zeroIfVar(b, v) })
	fix := b.Substitute(semantics.SourceChoice, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar {
			return nil
		}
		if term := d.mirror.partnerOf(v); term != nil {
			return blind.Of(term)
		}
		return blind.Of(guess.Of(v))
	})
	fixed := slices.Clone(group)
	for i := range fixed {
		fixed[i].holds = fix.Of(fixed[i].holds)
	}
	return fixed
}

func zeroIfVar(b *smt.Builder, t *smt.Term) *smt.Term {
	if t.Op != smt.OpVar {
		return nil
	}
	return b.Zero(t.Sort)
}

// maxInstances bounds the rounds for one group.
const maxInstances = 300

// cover looks for instances that between them meet the group everywhere. A model that escapes them
// all is a failure, or else shows the next instance.
func (d *decider) cover(group []obligation) (*failure, error) {
	// Where only the conditions of branches were rewritten, the mirror is far the easier instance.
	if len(d.e.source.Blocks) > 1 && !d.NoShortcuts && d.prover.Refutes(d.e.B, d.e.B.Not(d.mirror.Of(d.e.met(group...)))) {
		return nil, nil
	}
	b, first := d.e.B, d.guess(group, nil)
	model, err := d.escapeFrom(first, group)
	if model == nil {
		return nil, err
	}
	met := d.e.met(group...)
	goal := b.And(b.Not(first.Of(met)), b.Not(d.mirror.Of(met)))
	for range maxInstances {
		if model.Evaluate().Holds(goal) {
			next, err := d.instanceFor(model, group, first)
			if err != nil {
				return nil, err
			}
			if next == nil {
				return &failure{model, group, goal}, nil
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
func (d *decider) escapeFrom(i instance, group []obligation) (*smt.Model, error) {
	for _, o := range group {
		if model, err := d.satisfy(d.e.B.Not(i.Of(d.e.met(o)))); model != nil || err != nil {
			return model, err
		}
	}
	return nil, nil
}

// satisfy proves goals that differ only in their variables once, as those of equal lanes do.
func (d *decider) satisfy(goal *smt.Term) (*smt.Model, error) {
	b := d.e.B
	if goal.IsConst() || len(d.e.obligations) <= 2 || d.NoShortcuts {
		return d.prover.Satisfy(b, goal)
	}
	shape := b.Shape(goal)
	if d.proven[shape] {
		d.rules = union(d.rules, []string{"equal-lanes-once"})
		return nil, nil
	}
	model, err := d.prover.Satisfy(b, goal)
	if model == nil && err == nil {
		if d.proven == nil {
			d.proven = map[string]bool{}
		}
		d.proven[shape] = true
	}
	return model, err
}

// inModel replaces all but the source's choices by their values.
func inModel(b *smt.Builder, m *smt.Model) *smt.Substitution {
	return b.Substitute(^semantics.OfSource, func(t *smt.Term) *smt.Term {
		switch t.Op {
		case smt.OpVar:
			return b.Const(t.Sort, m.Vars[t])
		case smt.OpApply:
			return m.Table(b, t.Func, t.Args)
		}
		return nil
	})
}

// instanceFor returns an instance of the group's condition that holds in the model, or nil if no
// choices of the source meet it there.
func (d *decider) instanceFor(model *smt.Model, group []obligation, first instance) (*smt.Term, error) {
	b, met := d.e.B, d.e.met(group...)
	open := inModel(b, model).Of(met)
	witness, err := d.prover.Witness(b, open)
	if witness == nil {
		return nil, err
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
	return nil, cmp.Or(errApproximation(d.e, met), errChoices)
}

// generalize returns terms for the choices of a witness, those of NaN bits aside, that serve in the
// model as well and are likely to serve elsewhere. It updates the witness to their values.
func (d *decider) generalize(open *smt.Term, witness *smt.Model, values *smt.Evaluation, group []obligation, first instance) map[*smt.Term]*smt.Term {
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
func (d *decider) candidates(v *smt.Term, group []obligation, first instance) []*smt.Term {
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
	const most = 40
	for _, t := range slices.Backward(b.Cone(d.e.met(group...))) {
		if t.Sort == v.Sort && t.Marks&semantics.OfSource == 0 && len(terms) < most {
			if terms = append(terms, t); t.Sort.IsFloat() {
				terms = append(terms, b.FNeg(t))
			}
		}
	}
	return terms
}
