package refine

import (
	"fpverify/semantics"
	"fpverify/smt"
)

// An encoding is the refinement of one pair in one scenario, as terms: for all inputs and choices
// of the target, some choices of the source give the excuse, or else meet every obligation.
type encoding struct {
	pair
	*semantics.World
	src, tgt    *semantics.Run
	excuse      *smt.Term
	obligations []obligation
}

// An obligation is that one lane of an observation is refined, or without one that the target has
// no undefined behaviour.
type obligation struct {
	holds       *smt.Term
	observation *semantics.Observation
	lane        int
}

func (o obligation) lanes() (source, target semantics.Lane) {
	return o.observation.Source[o.lane], o.observation.Target[o.lane]
}

func (c *checker) encode(p pair, s semantics.Scenario) (*encoding, error) {
	c.terms.Reset(c.NoShortcuts)
	w, err := semantics.NewWorld(c.terms, s, p.source, p.target)
	if err != nil {
		return nil, err
	}
	return c.encodeIn(w, p)
}

func (c *checker) encodeIn(w *semantics.World, p pair) (e *encoding, err error) {
	if err = fixInputs(w, c.Inputs); err != nil {
		return nil, err
	}
	e = &encoding{pair: p, World: w}
	if e.src, err = w.Run(p.source, semantics.Source); err != nil {
		return nil, err
	}
	if e.tgt, err = w.Run(p.target, semantics.Target); err != nil {
		return nil, err
	}
	if err = e.relate(); err != nil {
		return nil, err
	}
	return e, nil
}

// relate states the excuse and the obligations of the two runs.
func (e *encoding) relate() error {
	w, b := e.World, e.B
	observations, err := w.Observe(e.src, e.tgt)
	if err != nil {
		return err
	}
	e.excuse = b.Or(e.src.UB, e.src.Cut, w.Excuse())
	e.obligations = []obligation{{holds: b.Not(e.newFaults())}}
	for i := range observations {
		o := &observations[i]
		for lane := range o.Source {
			e.obligations = append(e.obligations, obligation{b.Implies(o.When, w.Refines(o.Source[lane], o.Target[lane])), o, lane})
		}
	}
	return nil
}

// newFaults holds where the target has undefined behaviour that is not, term for term, the source's.
func (e *encoding) newFaults() *smt.Term {
	excused, faults := make(map[*smt.Term]bool, len(e.src.Faults)), e.B.False
	for _, f := range e.src.Faults {
		excused[f.When] = true
	}
	for _, f := range e.tgt.Faults {
		if !excused[f.When] {
			faults = e.B.Or(faults, f.When)
		}
	}
	return faults
}

// met holds where the source's choices give the excuse or meet all of the obligations.
func (e *encoding) met(obligations ...obligation) *smt.Term {
	all := e.B.True
	for _, o := range obligations {
		all = e.B.And(all, o.holds)
	}
	return e.B.Or(e.excuse, all)
}

// tiedGroups splits the obligations into groups that share no choice of the source, and so can be
// met one group at a time. The excuse ties nothing: choices that give it settle every group.
func (e *encoding) tiedGroups() [][]obligation {
	leader := make([]int, len(e.obligations))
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
	for i, o := range e.obligations {
		leader[i] = i
		visit(o.holds, i)
	}
	var groups [][]obligation
	place := make([]int, len(leader))
	for i, o := range e.obligations {
		if find(i) == i {
			place[i], groups = len(groups), append(groups, nil)
		}
		groups[place[find(i)]] = append(groups[place[find(i)]], o)
	}
	return groups
}
