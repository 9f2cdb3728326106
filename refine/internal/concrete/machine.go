package concrete

import (
	"slices"

	"fpverify/semantics"
	"fpverify/smt"
)

// A machine turns terms of up to 64 bits into a nest of loops over slots. Each term is computed in the
// outermost loop where its variables change. A variable that nothing sets is zero.
type machine struct {
	b      *smt.Builder
	sample *semantics.Sample
	values []uint64
	// known holds the terms that the steps so far leave in a slot.
	known map[*smt.Term]place
	// scopes holds the top level, and the loops that are being compiled.
	scopes []*scope
	// unfit is set once a term has been too wide.
	unfit bool
}

// A place is a slot, and the depth of the loop in which it changes.
type place struct {
	slot  int32
	depth int
}

// A scope is the body of a loop, which runs where inside holds.
type scope struct {
	inside           *smt.Term
	steps            []step
	terms, variables []*smt.Term
}

func newMachine(b *smt.Builder, sample *semantics.Sample) *machine {
	return &machine{b: b, sample: sample, known: map[*smt.Term]place{}, scopes: []*scope{{}}}
}

func (m *machine) newSlot(value uint64) int32 {
	m.values = append(m.values, value)
	return int32(len(m.values) - 1)
}

func (m *machine) depth() int { return len(m.scopes) - 1 }

func (m *machine) emit(depth int, s step) { m.scopes[depth].steps = append(m.scopes[depth].steps, s) }

// call adds a step to the innermost loop.
func (m *machine) call(f func(values []uint64)) { m.emit(m.depth(), step{call: f}) }

// variable returns the slot of one that is set from here on in the innermost loop.
func (m *machine) variable(v *smt.Term) int32 {
	m.unfit = m.unfit || v.Width() > 64
	m.known[v] = place{m.newSlot(0), m.depth()}
	m.scopes[m.depth()].variables = append(m.scopes[m.depth()].variables, v)
	return m.known[v].slot
}

func (m *machine) enter(inside *smt.Term) { m.scopes = append(m.scopes, &scope{inside: inside}) }

// leave returns the steps of the innermost loop. Its variables keep their last values, but its terms are
// computed anew, since it may not have run.
func (m *machine) leave() []step {
	left := m.scopes[m.depth()]
	m.scopes = m.scopes[:m.depth()]
	for _, t := range left.terms {
		delete(m.known, t)
	}
	for _, v := range left.variables {
		m.known[v] = place{m.known[v].slot, m.depth()}
	}
	m.scopes[m.depth()].variables = append(m.scopes[m.depth()].variables, left.variables...)
	return left.steps
}

// raiseIf sets a flag, which is a slot, whenever cond holds.
func (m *machine) raiseIf(flag int32, cond *smt.Term) {
	if cond != m.b.False {
		at, flip := m.flipped(cond)
		m.emit(at.depth, step{op: raise, out: flag, x: at.slot, flipX: flip})
	}
}

// flipped spares a step for a negation: t is the value of the place with those bits flipped.
func (m *machine) flipped(t *smt.Term) (_ place, bits uint64) {
	if _, isKnown := m.known[t]; t.Op == smt.OpNot && !isKnown {
		return m.compute(t.Args[0]), maskOf(t)
	}
	return m.compute(t), 0
}

func (m *machine) slotOf(t *smt.Term) int32 { return m.compute(t).slot }

func (m *machine) compute(t *smt.Term) place {
	at, isKnown := m.known[t]
	if isKnown {
		return at
	}
	m.unfit = m.unfit || t.Width() > 64
	if len(t.Args) == 0 && t.Op != smt.OpApply {
		at.slot = m.newSlot(t.Value.Lo)
	} else if at, isKnown = m.withoutInside(t); !isKnown {
		s, isNative := m.native(t, &at.depth)
		if !isNative {
			s = m.general(t, &at.depth)
		}
		m.emit(at.depth, s)
		at.slot = s.out
	}
	m.known[t], m.scopes[at.depth].terms = at, append(m.scopes[at.depth].terms, t)
	return at
}

// withoutInside leaves out of a conjunction that a loop runs, if the rest is computed in that loop.
func (m *machine) withoutInside(t *smt.Term) (_ place, done bool) {
	for i := 0; t.Op == smt.OpAnd && i < 2; i++ {
		if depth := slices.IndexFunc(m.scopes, func(s *scope) bool { return s.inside == t.Args[i] }); depth >= 0 {
			if rest := m.compute(t.Args[1-i]); rest.depth >= depth {
				return rest, true
			}
		}
	}
	return place{}, false
}

// general computes a term as its definition does, from the nearest terms below it that fit in a slot. It
// raises depth to theirs.
func (m *machine) general(t *smt.Term, depth *int) step {
	fresh, slotOf := map[*smt.Term]*smt.Term{}, map[*smt.Term]int32{}
	var copyOf func(x *smt.Term) *smt.Term
	copyOf = func(x *smt.Term) *smt.Term {
		switch {
		case x.IsConst():
			return x
		case fresh[x] != nil:
		case x != t && (x.Width() <= 64 || len(x.Args) == 0):
			at := m.compute(x)
			fresh[x] = m.b.Var(x.Sort, semantics.Input)
			slotOf[fresh[x]], *depth = at.slot, max(*depth, at.depth)
		default:
			args := make([]*smt.Term, len(x.Args))
			for i, arg := range x.Args {
				args[i] = copyOf(arg)
			}
			fresh[x] = m.b.Rebuild(x, args...)
		}
		return fresh[x]
	}
	code, out, isCurrent := m.b.Compile(copyOf(t)), m.newSlot(0), false
	inputs, slots, call := make([]smt.Value, len(code.Inputs)), make([]int32, len(code.Inputs)), m.sample.Call
	for i, v := range code.Inputs {
		slots[i] = slotOf[v]
	}
	return step{out: out, call: func(v []uint64) {
		for i, slot := range slots {
			isCurrent, inputs[i].Lo = isCurrent && inputs[i].Lo == v[slot], v[slot]
		}
		if !isCurrent {
			v[out], isCurrent = code.Run(inputs, call).Lo, true
		}
	}}
}
