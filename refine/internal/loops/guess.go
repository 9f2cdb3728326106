package loops

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// guesses are what is taken to hold at the start of each iteration.
type guesses struct {
	// options lists, by side and lane, what the lane may be defined as. The first is in force, and a
	// lane without one is any value.
	options    [2][][]definition
	properties []*property
	// counted is set if induction variables are defined by the counter.
	counted bool
	// held lists the cells of the source's memory that lanes of the target stand for.
	held []cell
	// paired is set once samples have been asked which lanes are equal.
	paired bool
	// prophecy holds unless the source has undefined behaviour in some iteration.
	prophecy *smt.Term
	// summary is what is known of the last iteration of a loop that the source runs alone.
	summary *smt.Term

	weakened, redefined bool
}

// A moment is the start of the iteration under way, or an arrival.
type moment struct {
	*simulation
	head     *head
	counter  *smt.Term
	arrivals [2]*semantics.Arrival // nil for the iteration under way
}

// A definition gives a lane in terms of the counter, and of lanes that do not depend on it in turn.
// The source may really hold poison instead, and the target any value in the place of poison.
type definition func(moment) semantics.Lane

// A property is a condition that may hold at every moment.
type property struct {
	holds func(moment) *smt.Term
	// equations are pairs of terms that it makes equal. The second is to take the place of the first.
	equations [][2]*smt.Term
	dropped   bool
}

func (s *simulation) current(h *head) moment {
	return moment{simulation: s, head: h, counter: h.counter}
}

func (s *simulation) arriving(h *head, at int) moment {
	m := moment{s, h, s.b.Int(0, 64), [2]*semantics.Arrival{h.arrival(semantics.Source, at), h.arrival(semantics.Target, at)}}
	if at == repeating {
		m.counter = s.b.Add(h.counter, s.b.Int(1, 64))
	}
	return m
}

// actual returns a lane as the run has it.
func (m moment) actual(side semantics.Side, i int) semantics.Lane {
	if m.arrivals[side] == nil {
		return m.head.Stretches[side].Current[i]
	}
	return m.withoutUndef(m.arrivals[side].Lanes[i])
}

// lane returns a lane as it is defined.
func (m moment) lane(side semantics.Side, i int) semantics.Lane {
	options := m.head.options[side][i]
	if len(options) == 0 {
		return m.actual(side, i)
	}
	x, current := options[0](m), m.head.Stretches[side].Current[i]
	if current.Object != nil && m.owner[current.Object] != m.head {
		x.Object = current.Object
	}
	return x
}

// at returns a term of the iteration under way as it would be at this moment, if only phis changed.
func (m moment) at(t *smt.Term) *smt.Term {
	if m.arrivals[semantics.Target] == nil {
		return t
	}
	bound := map[*smt.Term]*smt.Term{m.head.counter: m.counter}
	for side, stretch := range m.head.Stretches {
		for i, x := range stretch.Current {
			m.Bind(x, m.lane(semantics.Side(side), i), func(v, term *smt.Term) { bound[v] = term })
		}
	}
	return m.b.Substitute(semantics.Input, func(v *smt.Term) *smt.Term { return bound[v] }).Of(t)
}

// guess makes the first guesses.
func (s *simulation) guess() {
	open := map[*smt.Term]bool{}
	for _, v := range s.b.VarsOf(semantics.Input, s.open...) {
		open[v] = true
	}
	for _, h := range s.heads {
		partners := h.namesakes()
		h.guesses = guesses{counted: s.thorough || h.ratio() != 1 || slices.Contains(partners, -1) && !h.keepsCounters(partners) || h.rotated}
		for side, stretch := range h.Stretches {
			h.options[side] = make([][]definition, len(stretch.Current))
			for i := range stretch.Current {
				if side == int(semantics.Source) && partners[i] >= 0 {
					h.options[side][i] = []definition{partner(partners[i])}
				}
				// A float that both sides have need not count exactly.
				shared := side == int(semantics.Source) && partners[i] >= 0 || side == int(semantics.Target) && slices.Contains(partners, i)
				if h.counted && !(shared && stretch.Current[i].IsFloat()) {
					h.options[side][i] = append(h.options[side][i], s.closedForms(h, semantics.Side(side), i)...)
				}
			}
		}
	}
	s.bind()
	for _, h := range s.heads {
		s.guessUnchanged(h)
		if h.counted {
			s.guessBounds(h)
		}
		if s.thorough {
			s.guessProperties(h, open)
		}
		if h.ratio() > 1 || s.thorough {
			h.prophecy = s.prophesy(h)
		}
	}
	s.define()
}

// keepsCounters reports whether each induction variable of either side has a partner.
func (h *head) keepsCounters(partners []int) bool {
	for i, step := range h.steps[semantics.Source] {
		if step != nil && partners[i] < 0 {
			return false
		}
	}
	return true
}

func partner(i int) definition {
	return func(m moment) semantics.Lane { return m.lane(semantics.Target, i) }
}

// namesakes gives for each lane of the source the target's with its name or else its place, or -1.
func (h *head) namesakes() []int {
	source, target := h.Stretches[semantics.Source], h.Stretches[semantics.Target]
	sameTypes := slices.EqualFunc(source.Phis, target.Phis, func(x, y *ir.Instr) bool { return x.Type.Equal(y.Type) })
	partners := make([]int, len(source.Phis))
	for i, phi := range source.Phis {
		partners[i] = slices.IndexFunc(target.Phis, func(other *ir.Instr) bool {
			return other.Name == phi.Name && isNamed(phi.Name) && other.Type.Equal(phi.Type)
		})
		switch {
		case h.ratio() != 1:
			partners[i] = -1
		case partners[i] >= 0:
			partners[i] += i - slices.Index(source.Phis, phi)
		case sameTypes && !slices.ContainsFunc(source.Phis, func(other *ir.Instr) bool { return other.Name == target.Phis[i].Name && isNamed(other.Name) }):
			partners[i] = i
		}
	}
	return partners
}

func isNamed(name string) bool { return strings.TrimLeft(name, "0123456789") != "" }

// define completes the guesses by samples where lanes are left over, and puts them in force.
func (s *simulation) define() {
	var unpaired []*head
	for _, h := range s.heads {
		if !h.paired && slices.ContainsFunc(h.options[semantics.Source], func(o []definition) bool { return len(o) == 0 }) || !h.paired && h.gainsLanes() {
			unpaired = append(unpaired, h)
		}
	}
	if len(unpaired) > 0 {
		s.pairBySamples(unpaired)
	}
	s.bind()
	s.aliasing = s.aliasGoals()
}

// gainsLanes reports whether the target has more lanes to be defined than the source.
func (h *head) gainsLanes() bool {
	open := 0
	for i, options := range h.options[semantics.Target] {
		if len(options) == 0 && !slices.Contains(h.namesakes(), i) {
			open++
		}
	}
	return open > 0
}

// bind gives the variables of the defined lanes their terms.
func (s *simulation) bind() {
	s.definitions = map[*smt.Term]*smt.Term{}
	for _, h := range slices.Concat(s.heads, s.lone) {
		for side, lanes := range h.options {
			for i, options := range lanes {
				if len(options) > 0 {
					s.Bind(h.Stretches[side].Current[i], s.current(h).lane(semantics.Side(side), i), func(v, term *smt.Term) {
						if v != term {
							s.definitions[v] = term
						}
					})
				}
			}
		}
	}
}

// invariant holds at the start of each iteration.
func (s *simulation) invariant(h *head) *smt.Term {
	all := s.b.True
	for _, p := range h.properties {
		if !p.dropped {
			all = s.b.And(all, p.holds(s.current(h)))
		}
	}
	for side, lanes := range h.options {
		for i, options := range lanes {
			if len(options) == 0 {
				all = s.b.And(all, s.WellFormed(h.Stretches[side].Current[i]))
			}
		}
	}
	return all
}

// claims lists the goals that show the guesses to hold on an arrival.
func (s *simulation) claims(h *head, at int) (goals []goal) {
	m := s.arriving(h, at)
	taken := m.arrivals[semantics.Target].Taken
	for _, p := range h.properties {
		if !p.dropped {
			holds := proof.Obligation{Holds: s.b.Implies(taken, p.holds(m))}
			goals = append(goals, goal{Obligation: holds, cheap: true, drop: func() { p.dropped, h.weakened = true, true }, note: "property"})
		}
	}
	goals = append(goals, goal{Obligation: proof.Obligation{Holds: s.b.Implies(taken, s.cellsApart(m, h.held))}})
	for side, lanes := range h.options {
		for i, options := range lanes {
			if len(options) == 0 {
				continue
			}
			weaker, stronger := m.actual(semantics.Side(side), i), m.lane(semantics.Side(side), i)
			if side == int(semantics.Target) {
				weaker, stronger = stronger, weaker
			}
			if s.Induction.Regrouped[h.Stretches[side].Phis[i]] {
				weaker.NaN, weaker.Encoding, stronger.Encoding = stronger.NaN, nil, nil
			}
			claim := s.refined(taken, weaker, stronger)
			claim.note = h.Stretches[side].Phis[i].Name
			claim.cheap, claim.drop = side == int(semantics.Target) && h.steps[side][i] != nil && h.counted, func() { lanes[i], h.redefined = options[1:], true }
			goals = append(goals, claim)
		}
	}
	return goals
}
