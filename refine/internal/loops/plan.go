package loops

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// A plan says which loops run in step. It is only a proposal: a wrong one leads to no proof.
type plan struct {
	loops    [2][]*semantics.Loop
	pairings []*pairing
	licence  *licence
	// lookahead lets the source go on for some iterations after each loop of the target.
	lookahead bool
	// summarizes has the source run alone through the loops that the target lacks, and not unroll them.
	summarizes bool
	// aligned is set if every phi of the source takes the variables of its partner. What the sides do
	// alike is then one term. opaque spares such a plan the cases in which accesses overlap.
	aligned, opaque bool
	// rewrites lets the source take the values of the target that its rewrite flags lead to.
	rewrites bool
}

// A pairing has one iteration of the target's loop stand for ratio of the source's, after that has
// made peeled by itself.
type pairing struct {
	source, target *semantics.Loop
	ratio, peeled  int
	inner          []*pairing
	// partners gives for each lane of the source's phis the target's that seems to equal it, or -1.
	partners []int
	// peelGuide, if not nil, makes the peeling depend on the path.
	peelGuide *peelGuide
	// stalls is set if the target may throw an iteration away, and leave it to its next loop.
	stalls bool
	// gains is set if the target has a phi that is neither a partner nor an induction variable.
	gains bool
	// head is that of the latest encoding.
	head *semantics.Head
	// otherRatio and otherPeeled are the next best guesses.
	otherRatio, otherPeeled int
}

// A peelGuide is a lane of the target's phis that starts at a choice between two values. The source peels
// where the choice falls on that arm.
type peelGuide struct{ lane, arm int }

func pairLoops(sources, targets []*semantics.Loop) (all []*pairing) {
	if len(sources) == 0 {
		return nil
	}
	for i, origin := range origins(sources, targets) {
		source, target := sources[origin], targets[i]
		all = append(all, &pairing{source: source, target: target, ratio: 1, otherRatio: 1, inner: pairLoops(source.Inner, target.Inner)})
		all[i].partners = namesakes(phisByLane(source), phisByLane(target))
	}
	return all
}

// phisByLane lists a phi once for each of its lanes.
func phisByLane(l *semantics.Loop) (all []*ir.Instr) {
	for _, phi := range l.Phis() {
		all = append(all, slices.Repeat([]*ir.Instr{phi}, lanesIn(phi.Type))...)
	}
	return all
}

// canAlign reports whether every lane of the source has a partner.
func (p *plan) canAlign() bool {
	isOdd := func(phi *ir.Instr) bool {
		return phi.Type.Scalable || phi.Type.Kind == ir.StructType || phi.Type.Kind == ir.ArrayType
	}
	return len(p.pairings) > 0 && !slices.ContainsFunc(every(p.pairings), func(pair *pairing) bool {
		return pair.gains || slices.Contains(pair.partners, -1) || slices.ContainsFunc(pair.source.Phis(), isOdd) || slices.ContainsFunc(pair.target.Phis(), isOdd) ||
			pair.ratio > 1 && widestIn(pair.target) > widestIn(pair.source)
	})
}

// repartner takes the partners that an encoding suggests, and reports whether any differ.
func (p *plan) repartner(s *simulation) (changed bool) {
	s.guessLanes()
	// Values that were renamed, or packed into vectors, are known by what they do.
	if packed := slices.DeleteFunc(slices.Clone(s.heads), func(h *head) bool { return !h.mayBeRepacked() }); len(packed) > 0 {
		s.pairBySamples(packed)
	}
	for _, pair := range every(p.pairings) {
		if h := s.headOf(pair); h != nil {
			if h.Shared != nil {
				h.partners = s.likelyPartners(h)
			}
			pair.gains = h.carriesMore()
			changed, pair.partners = changed || !slices.Equal(pair.partners, h.partners), h.partners
		}
	}
	return changed
}

func (h *head) mayBeRepacked() bool {
	return h.ratio() == 1 && slices.Contains(h.partners, -1) && len(h.partners) == len(h.options[semantics.Target]) && !h.replacesCounters()
}

func (s *simulation) headOf(pair *pairing) *head {
	if i := slices.IndexFunc(s.heads, func(h *head) bool { return h.Head == pair.head }); i >= 0 {
		return s.heads[i]
	}
	return nil
}

// every lists the pairings with their inner ones.
func every(pairings []*pairing) (all []*pairing) {
	for _, p := range pairings {
		all = append(append(all, p), every(p.inner)...)
	}
	return all
}

// induction returns the schedules of the plan, and for each head the one that it lies in.
func (p *plan) induction() (*semantics.Induction, map[*semantics.Head]*semantics.Head) {
	parents := map[*semantics.Head]*semantics.Head{}
	induction := &semantics.Induction{Schedules: p.schedules(p.loops[semantics.Source], p.pairings, nil, parents)}
	if p.licence != nil {
		induction.Regrouped, induction.Heeded = p.licence.regrouped, p.licence.heeded
	}
	return induction, parents
}

func (p *plan) schedules(sources []*semantics.Loop, pairings []*pairing, parent *semantics.Head, parents map[*semantics.Head]*semantics.Head) (all [2]semantics.Schedule) {
	add := func(side semantics.Side, l *semantics.Loop, h *semantics.Head, count int, body semantics.Schedule) {
		all[side] = append(all[side], semantics.Phase{Loop: l, Head: h, Bodies: slices.Repeat([]semantics.Schedule{body}, count)})
	}
	for _, source := range sources {
		tail, paired := 0, false
		for _, pair := range pairings {
			if pair.source != source {
				continue
			}
			pair.head, paired = &semantics.Head{Loops: [2]*semantics.Loop{source, pair.target}, Promoted: promotedIn(source, pair.target), MayStall: pair.stalls}, true
			if parents[pair.head] = parent; p.aligned {
				pair.head.Shared = pair.partners
			}
			var inner [2]semantics.Schedule
			if pair.ratio == 1 {
				inner = p.schedules(source.Inner, pair.inner, pair.head, parents)
			}
			add(semantics.Source, source, nil, pair.peeled, glance(pair.inner))
			if phases := all[semantics.Source]; pair.peelGuide != nil {
				phases[len(phases)-1].Before = pair.head
			}
			add(semantics.Source, source, pair.head, pair.ratio, inner[semantics.Source])
			add(semantics.Target, pair.target, pair.head, 1, inner[semantics.Target])
			if p.lookahead || pair.stalls {
				tail = max(tail, pair.ratio)
			} else if !p.aligned || pair.ratio > 1 || !sameExits(source, pair.target) || risksIn(pair.target) < risksIn(source) {
				tail = max(tail, 1)
			}
		}
		if paired {
			add(semantics.Source, source, nil, tail, glance(every(pairings)))
		} else if p.summarizes {
			h := &semantics.Head{Loops: [2]*semantics.Loop{semantics.Source: source}}
			parents[h] = parent
			add(semantics.Source, source, h, 1, nil)
		}
	}
	return all
}

// glance returns the schedule that goes into the source's paired loops for one iteration only.
func glance(pairings []*pairing) (schedule semantics.Schedule) {
	for i, p := range pairings {
		if !slices.ContainsFunc(pairings[:i], func(other *pairing) bool { return other.source == p.source }) {
			schedule = append(schedule, semantics.Phase{Loop: p.source, Bodies: []semantics.Schedule{glance(p.inner)}})
		}
	}
	return schedule
}

// leavesLoops reports whether the source has a loop that is in no pairing.
func leavesLoops(sources []*semantics.Loop, pairings []*pairing) bool {
	return slices.ContainsFunc(sources, func(l *semantics.Loop) bool {
		return !slices.ContainsFunc(pairings, func(p *pairing) bool { return p.source == l })
	}) || slices.ContainsFunc(pairings, func(p *pairing) bool { return leavesLoops(p.source.Inner, p.inner) })
}

// measure sets the ratios and the peeled iterations by the induction variables of an encoding that has
// none of either. It reports whether that changes the plan.
func (p *plan) measure(s *simulation) (changed bool) {
	seen := map[*semantics.Loop]bool{}
	for _, pair := range every(p.pairings) {
		h := s.headOf(pair)
		if h == nil {
			continue
		}
		if ratios := s.ratiosOf(h); len(ratios) > 0 {
			pair.ratio, pair.otherRatio = ratios[0], ratios[min(1, len(ratios)-1)]
		}
		if pair.stalls = pair.ratio > 1 && s.stallOf(h) != nil; !seen[pair.source] {
			pair.peeled, pair.otherPeeled = s.peeledOf(h)
			if peeled, guide := s.peeledOnOnePath(h); pair.ratio > 1 && guide != nil {
				pair.peeled, pair.peelGuide = peeled, guide
			}
		}
		seen[pair.source], changed = true, changed || pair.ratio > 1 || pair.peeled > 0
	}
	return changed
}

// reconsider takes the next best guesses, and reports whether any differ.
func (p *plan) reconsider() (changed bool) {
	for _, pair := range every(p.pairings) {
		changed = changed || pair.otherRatio != pair.ratio || pair.otherPeeled != pair.peeled
		pair.ratio, pair.peeled, pair.peelGuide = pair.otherRatio, pair.otherPeeled, nil
	}
	return changed
}

// constantSteps returns the sizes of a side's steps by lane, with 0 for the lanes that have none.
func (s *simulation) constantSteps(h *head, side semantics.Side) []int64 {
	sizes := make([]int64, len(h.steps[side]))
	for i, step := range h.steps[side] {
		if step != nil && step.IsConst() && step.Value.Signed(step.Width()).BitLen() < 32 {
			sizes[i] = step.Value.Signed(step.Width()).Int64()
		}
	}
	return sizes
}

// ratiosOf lists the ratios that the steps suggest, the nearest to that of the loops' work first.
func (s *simulation) ratiosOf(h *head) []int {
	work := workIn(h.Loops[semantics.Target], s.Vscale) / workIn(h.Loops[semantics.Source], s.Vscale)
	votes, from, to := map[int]float64{1: 0}, s.constantSteps(h, semantics.Source), s.constantSteps(h, semantics.Target)
	vote := func(n, by int64, weight float64) {
		if n, by = max(n, -n), max(by, -by); n > 0 && by > 0 && n%by == 0 && n/by <= budget.Ratio {
			votes[int(n/by)] = max(votes[int(n/by)], weight)
		}
	}
	partners := h.namesakes()
	for j, step := range to {
		vote(step, 1, 0)
		if h.Stretches[semantics.Target].Phis[j].Name == "index" {
			vote(step, 1, 1)
		}
		for i, other := range from {
			if vote(step, other, 0); partners[i] == j {
				vote(step, other, 1)
			}
		}
	}
	var ratios []int
	for ratio := range votes {
		ratios = append(ratios, ratio)
	}
	distance := func(ratio int) float64 { return math.Abs(math.Log2(float64(ratio)/work)) - 2*votes[ratio] }
	slices.SortFunc(ratios, func(x, y int) int { return cmp.Or(cmp.Compare(distance(x), distance(y)), x-y) })
	const doubt = 1.1
	limit := distance(ratios[0]) + doubt
	return slices.DeleteFunc(ratios, func(ratio int) bool { return distance(ratio) > limit })
}

// peeledOf returns by how many iterations an induction variable of the target starts later than its
// namesake in the source, and than any other.
func (s *simulation) peeledOf(h *head) (likeliest, other int) {
	partners, steps := h.namesakes(), s.constantSteps(h, semantics.Source)
	for i, x := range h.arrival(semantics.Source, entering).Lanes {
		if j := partners[i]; steps[i] != 0 && j >= 0 && x.Term == h.arrival(semantics.Target, entering).Lanes[j].Term {
			return 0, 0
		}
	}
	for i, x := range h.arrival(semantics.Source, entering).Lanes {
		for j, y := range h.arrival(semantics.Target, entering).Lanes {
			if steps[i] == 0 || partners[i] >= 0 && partners[i] != j && isNamed(h.Stretches[semantics.Source].Phis[i].Name) || h.steps[semantics.Target][j] == nil || !x.Type.Equal(y.Type) || x.IsFloat() {
				continue
			}
			ahead := s.constantOf(s.b.Sub(y.Term, x.Term))
			if ahead == nil {
				continue
			}
			if n, rest := new(big.Int).QuoRem(ahead, big.NewInt(steps[i]), new(big.Int)); rest.Sign() == 0 && n.Sign() > 0 && n.BitLen() <= 4 {
				if other = int(n.Int64()); partners[i] == j {
					likeliest = other
				}
			}
		}
	}
	if likeliest > 0 {
		return likeliest, 0
	}
	return 0, other
}

// peeledOnOnePath finds an induction variable that the target starts either where the source does, or some
// iterations later. That is how an unroller leaves an odd iteration out of its loop.
func (s *simulation) peeledOnOnePath(h *head) (peeled int, _ *peelGuide) {
	steps := s.constantSteps(h, semantics.Source)
	for i, j := range h.namesakes() {
		if j < 0 || steps[i] == 0 {
			continue
		}
		x, y := h.arrival(semantics.Source, entering).Lanes[i].Term, h.arrival(semantics.Target, entering).Lanes[j].Term
		for arm := 1; arm <= 2 && y.Op == smt.OpIte && !x.Sort.IsFloat(); arm++ {
			same, ahead := s.constantOf(s.b.Sub(y.Args[3-arm], x)), s.constantOf(s.b.Sub(y.Args[arm], x))
			if same != nil && same.Sign() == 0 && ahead != nil && ahead.IsInt64() && ahead.Int64() == steps[i] {
				return 1, &peelGuide{j, arm}
			}
		}
	}
	return 0, nil
}

// stallOf returns where a later loop of the target starts at the iteration that is under way, or nil.
func (s *simulation) stallOf(h *head) *smt.Term {
	for _, next := range s.heads[h.order+1:] {
		for j, x := range next.arrival(semantics.Target, entering).Lanes {
			if next.Loops[semantics.Source] != h.Loops[semantics.Source] || next.steps[semantics.Target][j] == nil {
				continue
			}
			for _, t := range s.b.Cone(x.Term) {
				for i, counter := range h.Stretches[semantics.Target].Current {
					if t.Op == smt.OpIte && h.steps[semantics.Target][i] != nil && t.Args[0] != h.Inside && slices.Contains(t.Args[1:], counter.Term) {
						return s.b.Eq(t.Args[0], s.b.Truth(t.Args[1] == counter.Term))
					}
				}
			}
		}
	}
	return nil
}

// tieSchedule has the source peel and stall where the target does.
func (s *simulation) tieSchedule(p *plan) {
	for _, h := range s.heads {
		if h.Stalls == nil {
			continue
		}
		s.bound[h.Stalls] = s.b.False
		if stalls := s.stallOf(h); stalls != nil && stalls.Marks&semantics.Undefs == 0 && !s.dependsOnLaterLoop(stalls, h) {
			s.bound[h.Stalls] = stalls
		}
	}
	for _, pair := range every(p.pairings) {
		if h := s.headOf(pair); h != nil && h.Peels != nil {
			start, peels := h.arrival(semantics.Target, entering).Lanes[pair.peelGuide.lane].Term, s.b.False
			if start.Op == smt.OpIte && start.Args[0].Marks&semantics.Undefs == 0 {
				peels = s.b.Eq(start.Args[0], s.b.Truth(pair.peelGuide.arm == 1))
			}
			s.bound[h.Peels], h.Peels = peels, peels
		}
	}
}

func (s *simulation) dependsOnLaterLoop(t *smt.Term, h *head) bool {
	return slices.ContainsFunc(s.heads[h.order+1:], func(later *head) bool { return s.varies(t, later) })
}
