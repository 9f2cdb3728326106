package fuzz

import (
	"slices"
	"strings"
	"sync"
)

// A Cause stands for the failures that reduce to the same operations, and shows the smallest.
type Cause struct {
	// Name is the kind of failure, the operations, and what else it takes, as in
	// "value: fabs sqrt [flush]". It is the same in every run.
	Name string
	// Mutants counts the failures. InTest is set if a test has one without any mutation.
	Mutants int
	InTest  bool
	// Known is set if the campaign's list has the name.
	Known   bool
	example trial
}

// A symptom stands for the failures in which opt has changed the same operations in the same way.
// Only its first is reduced, which takes as long as trying hundreds of mutants.
type symptom struct {
	first   trial
	cause   string
	mutants int
	inTest  bool
}

// A ledger collects what the rounds find.
type ledger struct {
	sync.Mutex
	known    Known
	tally    Tally
	symptoms []*symptom
	byName   map[string]*symptom
}

// enter records a round, and returns its new symptoms.
func (l *ledger) enter(tally Tally, failures []trial) (fresh []*symptom) {
	l.Lock()
	defer l.Unlock()
	l.tally.add(tally)
	if l.byName == nil {
		l.byName = map[string]*symptom{}
	}
	for _, t := range failures {
		name := t.label()
		if t.switches == "" {
			name += t.rewrite() + features(t.source)
		}
		s := l.byName[name]
		if s == nil {
			s = &symptom{first: t}
			l.byName[name], l.symptoms, fresh = s, append(l.symptoms, s), append(fresh, s)
		}
		if t.mutations == nil {
			s.inTest = true
		} else {
			s.mutants++
		}
	}
	return fresh
}

func (l *ledger) explain(s *symptom, reduced trial) {
	l.Lock()
	defer l.Unlock()
	s.first, s.cause = reduced, reduced.causeName()
}

func (l *ledger) tell(progress func(*Outcome)) {
	l.Lock()
	defer l.Unlock()
	if progress != nil {
		progress(new(l.outcome()))
	}
}

func (l *ledger) outcome() Outcome {
	out, byName := Outcome{Tally: l.tally}, map[string]*Cause{}
	for _, s := range l.symptoms {
		if s.cause == "" {
			continue
		}
		c := byName[s.cause]
		if c == nil {
			c = &Cause{Name: s.cause, Known: l.known[s.cause], example: s.first}
			byName[s.cause], out.Causes = c, append(out.Causes, c)
		}
		if sizeOf(s.first.source) < sizeOf(c.example.source) {
			c.example = s.first
		}
		c.Mutants, c.InTest = c.Mutants+s.mutants, c.InTest || s.inTest
	}
	slices.SortStableFunc(out.Causes, func(a, b *Cause) int { return strings.Compare(a.example.switches, b.example.switches) })
	return out
}
