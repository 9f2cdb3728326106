package loops

import (
	"maps"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/linear"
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
	// partners gives for each lane of the source the target's that was first taken to equal it, or -1.
	partners []int
	// retyped lists the lanes of the source that are taken to have the bits of one of the target's.
	retyped []int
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

	// keepsApart is set if a goal about aliasing takes the properties to hold in another iteration.
	keepsApart bool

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
	s.guessLanes()
	for _, h := range s.heads {
		s.guessUnchanged(h)
		if h.counted {
			s.guessBounds(h)
		}
		if s.depth > fewest {
			s.guessProperties(h, open)
		}
		widens := slices.ContainsFunc(s.heads, func(x *head) bool { return x.ratio() > 1 && (x == h || x.parent == h) })
		if widens && s.comparesPointers() || s.depth == ofFloats {
			h.prophecy = s.prophesy(h)
		}
	}
	s.define()
}

func (s *simulation) guessLanes() {
	for _, h := range s.heads {
		h.guesses = guesses{}
	}
	for _, h := range s.heads {
		s.guessLanesOf(h)
	}
	s.bind()
}

// guessLanesOf pairs the phis of a head, and defines by the counter the induction variables that need it.
func (s *simulation) guessLanesOf(h *head) {
	s.bind()
	if h.partners = h.Shared; h.Shared == nil {
		h.partners = s.likelyPartners(h)
	}
	for side, stretch := range h.Stretches {
		h.options[side] = make([][]definition, len(stretch.Current))
	}
	for i, j := range h.partners {
		if j >= 0 {
			h.options[semantics.Source][i] = []definition{partner(j)}
		}
	}
	s.guessRetyped(h)
	// Where a variable was replaced by another, they all count. A new phi may hold a cell that moves.
	replaced := s.depth > fewest || h.replacesCounters() || h.carriesMore()
	s.bind()
	inStep := s.definer()
	again := [2]*smt.Term{inStep.Of(h.arrival(semantics.Source, repeating).Taken), inStep.Of(h.arrival(semantics.Target, repeating).Taken)}
	if h.counted = replaced || h.ratio() != 1 || h.rotated || again[0] != again[1]; !h.counted {
		return
	}
	tested := s.b.VarsOf(semantics.Input, again[:]...)
	for side, stretch := range h.Stretches {
		for i, x := range stretch.Current {
			shared := side == int(semantics.Source) && h.partners[i] >= 0 || side == int(semantics.Target) && slices.Contains(h.partners, i)
			if step := h.steps[side][i]; shared && step != nil && !step.IsConst() && !h.replacesCounters() {
				continue // its product with the counter would only weigh on the proof
			}
			if !shared && side == int(semantics.Target) && len(h.Cells) > 0 && !h.replacesCounters() {
				continue // it may be the one that holds a cell
			}
			// A float that both sides have need not count exactly.
			if !shared || !x.IsFloat() && (replaced || side == int(semantics.Source) || slices.Contains(tested, x.Term)) {
				h.options[side][i] = append(h.options[side][i], s.closedForms(h, semantics.Side(side), i)...)
			}
		}
	}
}

// guessRetyped pairs in order the integers that are left on one side with the floats of their size on the other.
func (s *simulation) guessRetyped(h *head) {
	source, target, next := h.Stretches[semantics.Source].Current, h.Stretches[semantics.Target].Current, 0
	floats := func(lanes []semantics.Lane) int {
		return len(slices.DeleteFunc(slices.Clone(lanes), func(x semantics.Lane) bool { return !x.IsFloat() }))
	}
	if floats(source) == floats(target) {
		return // they have only changed places
	}
	for i, x := range source {
		for j := next; j < len(target) && h.ratio() == 1 && h.partners[i] < 0 && h.steps[semantics.Source][i] == nil; j++ {
			y := target[j]
			if x.IsFloat() != y.IsFloat() && x.Object == nil && y.Object == nil && s.Width(x.Type) == s.Width(y.Type) && h.steps[semantics.Target][j] == nil && !slices.Contains(h.partners, j) {
				// The integer stays free, since bits that go through a float and back are costly.
				decoded := func(side semantics.Side, bits int, t *ir.Type) []definition {
					return []definition{func(m moment) semantics.Lane {
						return s.PoisonIf(s.Decode(t, m.lane(side, bits).Term), m.lane(side, bits).Poison)
					}}
				}
				if next, h.retyped = j+1, append(h.retyped, i); x.IsFloat() {
					h.options[semantics.Source][i] = decoded(semantics.Target, j, x.Type)
				} else {
					h.options[semantics.Target][j] = decoded(semantics.Source, i, y.Type)
				}
				break
			}
		}
	}
}

// replacesCounters reports whether an induction variable of the source has no partner.
func (h *head) replacesCounters() bool {
	for i, j := range h.partners {
		if j < 0 && h.steps[semantics.Source][i] != nil {
			return true
		}
	}
	return false
}

// carriesMore reports whether the target has a lane that has no partner, and is not known to count.
func (h *head) carriesMore() bool {
	for j, step := range h.steps[semantics.Target] {
		if (step == nil || len(h.Cells) > 0) && !slices.Contains(h.partners, j) {
			return true
		}
	}
	return false
}

// definer returns the rewriter that puts in the definitions so far, for runs that leap at every head.
func (s *simulation) definer() *linear.Rewriter {
	definitions := s.definitions
	return linear.NewRewriter(s.b, func(v *smt.Term) *smt.Term {
		if h := s.owner[v]; h != nil && v == h.Inside {
			return s.b.True
		}
		return definitions[v]
	})
}

// likelyPartners gives for each lane of the source the target's that seems to equal it, or -1. Those that
// start or move otherwise are ruled out. A name counts most, then the first value, and then the place.
func (s *simulation) likelyPartners(h *head) []int {
	source, target, defined := h.Stretches[semantics.Source], h.Stretches[semantics.Target], s.definer()
	namesakes, ratio := h.namesakes(), int64(h.ratio())
	score := func(i, j int) (score int) {
		x, y := source.Entry().Lanes[i], target.Entry().Lanes[j]
		from, to := h.steps[semantics.Source][i], h.steps[semantics.Target][j]
		if !x.Type.Equal(y.Type) || lanesIn(source.Phis[i].Type) != lanesIn(target.Phis[j].Type) && (to == nil || ratio != 1) ||
			from != nil && to != nil && from.IsConst() && to.IsConst() && s.b.Mul(from, s.b.Int(ratio, from.Width())) != to {
			return 0
		}
		x, y = x.Map(defined.Of), y.Map(defined.Of)
		isNamesake := namesakes[i] == j && (ratio == 1 || !s.Induction.Regrouped[target.Phis[j]])
		switch {
		case x.Object != y.Object && x.Object != nil && s.isArgument(x.Object) && s.isArgument(y.Object):
			return 0
		case isNamesake && isNamed(source.Phis[i].Name) && source.Phis[i].Name == target.Phis[j].Name:
			score += 4
		case from != nil && to != nil && x.Object != nil && x.Term != y.Term && s.startApart(x.Term, y.Term):
			return 0
		case x.Term != y.Term && (x.Term.IsConst() && y.Term.IsConst() || s.isArgument(x.Term) && s.isArgument(y.Term)):
			return 0
		case isNamesake:
			score++
		}
		if x.Term == y.Term && from != nil && to != nil && x.Object == y.Object {
			score += 2
		}
		return score
	}
	partners, scores := slices.Repeat([]int{-1}, len(source.Current)), make([]int, len(source.Current))
	for i := range partners {
		for j := range target.Current {
			if namesakes[i] != j && (h.steps[semantics.Source][i] == nil || h.steps[semantics.Target][j] == nil) {
				continue
			}
			if n := score(i, j); n > scores[i] {
				partners[i], scores[i] = j, n
			}
		}
	}
	return partners
}

// startApart reports whether two offsets differ by a constant, as when a step has moved across the phi.
func (s *simulation) startApart(x, y *smt.Term) bool {
	distance := linear.NewRewriter(s.b, func(*smt.Term) *smt.Term { return nil }).Of(s.b.Sub(x, y))
	return distance.IsConst() && !distance.IsZero()
}

func (s *simulation) isArgument(t *smt.Term) bool {
	return slices.ContainsFunc(s.Args, func(arg semantics.Value) bool { return len(arg) == 1 && (arg[0].Term == t || arg[0].Object == t) })
}

func partner(i int) definition {
	return func(m moment) semantics.Lane { return m.lane(semantics.Target, i) }
}

// namesakes gives for each lane of the source the target's with its name or else its place, or -1.
func (h *head) namesakes() []int {
	return namesakes(h.Stretches[semantics.Source].Phis, h.Stretches[semantics.Target].Phis)
}

// namesakes takes the phis of the two sides lane by lane.
func namesakes(source, target []*ir.Instr) []int {
	sameTypes := slices.EqualFunc(source, target, func(x, y *ir.Instr) bool { return x.Type.Equal(y.Type) })
	// A pass that copies a value adds to its name. The longest name that fits is taken for the original.
	origins := make([]*ir.Instr, len(target))
	for j, other := range target {
		for _, phi := range source {
			suffix, fits := strings.CutPrefix(other.Name, phi.Name)
			fits = fits && isNamed(phi.Name) && phi.Type.Equal(other.Type) && (!isNamed(suffix) || suffix[0] == '.')
			if fits && (origins[j] == nil || len(phi.Name) > len(origins[j].Name)) {
				origins[j] = phi
			}
		}
	}
	partners := make([]int, len(source))
	for i, phi := range source {
		if partners[i] = slices.IndexFunc(target, func(other *ir.Instr) bool { return other.Name == phi.Name }); partners[i] < 0 || origins[partners[i]] != phi {
			partners[i] = slices.Index(origins, phi)
		}
		switch {
		case partners[i] >= 0:
			partners[i] += i - slices.Index(source, phi)
		case sameTypes && origins[i] == nil:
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
		if !h.paired && (slices.ContainsFunc(h.options[semantics.Source], func(o []definition) bool { return len(o) == 0 }) || h.gainsLanes()) {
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
		if len(options) == 0 && !slices.Contains(h.partners, i) {
			open++
		}
	}
	return open > 0
}

// bind gives the variables of the defined lanes their terms. It drops a guess that defines a lane by itself.
func (s *simulation) bind() {
	s.definitions = map[*smt.Term]*smt.Term{}
	var guessed []*smt.Term
	optionsOf := map[*smt.Term]*[]definition{}
	maps.Copy(s.definitions, s.bound)
	for _, h := range slices.Concat(s.heads, s.lone) {
		for side, lanes := range h.options {
			for i, options := range lanes {
				if len(options) > 0 {
					s.Bind(h.Stretches[side].Current[i], s.current(h).lane(semantics.Side(side), i), func(v, term *smt.Term) {
						if v != term {
							s.definitions[v] = term
						}
						if v != term && (side == int(semantics.Target) || h.Shared == nil) {
							guessed, optionsOf[v] = append(guessed, v), &lanes[i]
						}
					})
				}
			}
		}
	}
	if cycle := s.cycleBelow(guessed); cycle != nil {
		options := optionsOf[cycle[slices.IndexFunc(cycle, func(v *smt.Term) bool { return optionsOf[v] != nil })]]
		*options = (*options)[1:]
		s.bind()
	}
}

// cycleBelow returns terms that the definitions lead round and round, starting from some variables, or nil.
func (s *simulation) cycleBelow(variables []*smt.Term) (cycle []*smt.Term) {
	var path []*smt.Term
	isOpen := map[*smt.Term]bool{}
	var closes func(t *smt.Term) bool
	closes = func(t *smt.Term) bool {
		if open, seen := isOpen[t]; seen || t.IsConst() {
			if open {
				cycle = path[slices.Index(path, t):]
			}
			return open
		}
		isOpen[t], path = true, append(path, t)
		if slices.ContainsFunc(t.Args, closes) || s.definitions[t] != nil && closes(s.definitions[t]) {
			return true
		}
		isOpen[t], path = false, path[:len(path)-1]
		return false
	}
	_ = slices.ContainsFunc(variables, closes)
	return cycle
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
			goals = append(goals, goal{Obligation: holds, cheap: true, drop: func() { p.dropped, h.weakened = true, true }})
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
				weaker, stronger = s.asPartialResults(weaker, stronger)
			}
			claim := s.refined(taken, weaker, stronger)
			claim.definesTarget = side == int(semantics.Target)
			claim.cheap, claim.drop = side == int(semantics.Target) && h.steps[side][i] != nil && h.counted, func() { lanes[i], h.redefined = options[1:], true }
			if side == int(semantics.Source) && h.Shared != nil {
				claim.drop = nil // the encoding rests on it
			}
			goals = append(goals, claim)
		}
	}
	return goals
}
