package proof

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// An Encoding is the refinement of one pair in one scenario, as terms: for all inputs and choices
// of the target, some choices of the source give the excuse, or else meet every obligation.
type Encoding struct {
	Pair
	*semantics.World
	Src, Tgt    *semantics.Run
	Excuse      *smt.Term
	Obligations []Obligation
}

// An Obligation is that one lane of an observation is refined, or without one that the target has
// no undefined behaviour.
type Obligation struct {
	Holds       *smt.Term
	Observation *semantics.Observation
	Lane        int
}

// Lanes returns what the two sides give.
func (o Obligation) Lanes() (source, target semantics.Lane) {
	return o.Observation.Source[o.Lane], o.Observation.Target[o.Lane]
}

func encodeIn(w *semantics.World, p Pair, inputs []verdict.Value) (e *Encoding, err error) {
	if err = FixInputs(w, inputs); err != nil {
		return nil, err
	}
	e = &Encoding{Pair: p, World: w}
	if e.Src, err = w.Run(p.Source, semantics.Source); err != nil {
		return nil, err
	}
	if e.Tgt, err = w.Run(p.Target, semantics.Target); err != nil {
		return nil, err
	}
	if err = e.Relate(); err != nil {
		return nil, err
	}
	return e, nil
}

// Relate states the excuse and the obligations of the two runs.
func (e *Encoding) Relate() error {
	w, b := e.World, e.B
	observations, err := w.Observe(e.Src, e.Tgt)
	if err != nil {
		return err
	}
	e.Excuse = b.Or(b.And(e.Src.UB, b.Not(w.Unproven)), e.Src.Cut, w.Excuse())
	e.Obligations = []Obligation{{Holds: b.Not(b.Or(e.newFaults(), w.Unproven))}}
	for i := range observations {
		o := &observations[i]
		for lane := range o.Source {
			e.Obligations = append(e.Obligations, Obligation{b.Implies(o.When, w.Refines(o.Source[lane], o.Target[lane])), o, lane})
		}
	}
	return nil
}

// Trusting returns the encoding without what the model distrusts, or nil if that is nothing. It can only refute.
func (e *Encoding) Trusting() *Encoding {
	b, trusting := e.B, *e
	if e.Unproven == b.False {
		return nil
	}
	trusting.Excuse, trusting.Obligations = b.Or(e.Src.UB, e.Excuse), slices.Clone(e.Obligations)
	trusting.Obligations[0].Holds = b.Not(e.newFaults())
	return &trusting
}

// newFaults holds where the target has undefined behaviour that is not, term for term, the source's.
func (e *Encoding) newFaults() *smt.Term {
	excused, faults := make(map[*smt.Term]bool, len(e.Src.Faults)), e.B.False
	for _, f := range e.Src.Faults {
		excused[f.When] = true
	}
	for _, f := range e.Tgt.Faults {
		if !excused[f.When] {
			faults = e.B.Or(faults, f.When)
		}
	}
	return faults
}

// Met holds where the source's choices give the excuse or meet all of the obligations.
func (e *Encoding) Met(obligations ...Obligation) *smt.Term {
	all := e.B.True
	for _, o := range obligations {
		all = e.B.And(all, o.Holds)
	}
	return e.B.Or(e.Excuse, all)
}

// TiedGroups splits the obligations into groups that share no choice of the source, and so can be
// Met one group at a time. The excuse ties nothing: choices that give it settle every group.
func (e *Encoding) TiedGroups() [][]Obligation {
	leader := make([]int, len(e.Obligations))
	find := func(i int) int {
		for leader[i] != i {
			leader[i], i = leader[leader[i]], leader[i]
		}
		return i
	}
	firstUser := map[*smt.Term]int{}
	var visit func(t *smt.Term, i int)
	visit = func(t *smt.Term, i int) {
		if t.Marks&semantics.OfSource == 0 {
			return
		}
		if j, seen := firstUser[t]; seen {
			i, j = find(i), find(j)
			leader[max(i, j)] = min(i, j)
			return
		}
		firstUser[t] = i
		for _, arg := range t.Args {
			visit(arg, i)
		}
	}
	for i, o := range e.Obligations {
		leader[i] = i
		visit(o.Holds, i)
	}
	var groups [][]Obligation
	place := make([]int, len(leader))
	for i, o := range e.Obligations {
		if find(i) == i {
			place[i], groups = len(groups), append(groups, nil)
		}
		groups[place[find(i)]] = append(groups[place[find(i)]], o)
	}
	return groups
}

// Approximation names the approximate functions on which a mismatch in t rests, or is nil.
func (e *Encoding) Approximation(t *smt.Term) error {
	var names []string
	for _, part := range e.B.Cone(t) {
		if part.Op == smt.OpApply && part.Func.Marks&semantics.Approximate != 0 && !slices.Contains(names, semantics.Subject(part.Func)) {
			names = append(names, semantics.Subject(part.Func))
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("the mismatch rests on an approximation of %s", strings.Join(names, ", "))
}

// InModel replaces all but the source's choices by their values.
func InModel(b *smt.Builder, m *smt.Model) *smt.Substitution {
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

// WithNeutralChoices returns the model with the run's choices that it lacks changing nothing.
func WithNeutralChoices(m *smt.Model, run *semantics.Run) *smt.Model {
	m = m.Clone()
	values := m.Evaluate()
	for _, c := range run.Choices {
		if _, set := m.Vars[c.Var]; !set && c.Neutral != nil {
			m.Vars[c.Var] = values.Of(c.Neutral)
		}
	}
	return m
}
