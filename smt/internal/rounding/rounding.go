// Package rounding decides goals whose truth turns on digits. It splits the inputs into regions
// in which every float is a polynomial over integers times a power of two, and every rounding is two
// inequalities. docs/rounding.md explains the method.
package rounding

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"fpverify/internal/budget"
	"fpverify/smt/internal/rounding/linear"
	"fpverify/smt/internal/rounding/polynomial"
	"fpverify/smt/internal/term"
)

// A Prover holds a proof by cases that is under way.
type Prover struct {
	// Cores is how many cores the work may use, at least 1.
	Cores int
	// Stop is asked often, from any core. Once it says so, the Prover gives up for good.
	Stop func() bool
	// Progress, if not nil, is told now and then how many regions are closed, and how many wait.
	Progress func(closed, open int)

	conditions, inputs []*node
	nodes              []*node
	check              func(*term.Model) *term.Model

	open, hard []*region
	incomplete bool
	closed     int
	spent      int
	probed     int // the part of spent that only looked for a model
	wasted     int // the part of spent in turns that left a region unsettled
	probes     uint64
	learnt     polynomial.Hints
	blame      []int // by node, the splits that were made to compute it
}

// New returns a prover for the conjunction of the conditions, which it evaluates in their order.
// Check gets values for their variables and applications, and returns a model if they make one.
func New(b *term.Builder, check func(*term.Model) *term.Model, conditions ...*term.Term) *Prover {
	p := &Prover{Cores: 1, check: check, learnt: polynomial.Hints{}}
	p.nodes, p.conditions = compile(b, conditions)
	for _, n := range p.nodes {
		if n.isInput() {
			p.inputs = append(p.inputs, n)
		}
		// With fewer exponents than this, frexp's fraction may round.
		p.incomplete = p.incomplete || n.Sort.IsFloat() && n.Format().Exp < 3
	}
	if p.blame = make([]int, len(p.nodes)); !p.incomplete {
		p.open = []*region{p.everything()}
	}
	return p
}

func (p *Prover) everything() *region {
	return &region{system: polynomial.NewSystem(nil), facts: make([]answer, len(p.nodes)*int(kinds)), numbers: make([]*value, len(p.nodes))}
}

// Run goes on until it has a model, or a proof that there is none, or has spent that much in all.
// The turns of a round share nothing and are merged in order, so the answer does not depend on
// which core ends first.
func (p *Prover) Run(work int) (model *term.Model, proved bool) {
	for p.Unfinished() && p.spent < work {
		workers := p.nextRound(work - p.spent)
		var next atomic.Int32
		drain := func() {
			for i := int(next.Add(1)) - 1; i < len(workers); i = int(next.Add(1)) - 1 {
				if workers[i].takeTurn(); workers[i].model != nil {
					next.Store(int32(len(workers)))
				}
			}
		}
		var cores sync.WaitGroup
		for range min(p.Cores, len(workers)) - 1 {
			cores.Go(drain)
		}
		drain()
		cores.Wait()
		for _, w := range workers {
			if w.model != nil {
				return w.model, false
			}
			p.merge(w)
		}
		if p.Stop != nil && p.Stop() && p.Unfinished() {
			p.open, p.hard, p.incomplete = nil, nil, true
		}
		if p.Progress != nil {
			p.Progress(p.closed, len(p.open)+len(p.hard))
		}
	}
	return nil, !p.incomplete && !p.Unfinished()
}

// Unfinished reports whether more work could settle the goal. Once a region has been given up there
// can be no proof, and the search for a model goes on only for a while.
func (p *Prover) Unfinished() bool {
	return len(p.open)+len(p.hard) > 0 && (!p.incomplete || p.spent < budget.RoundingLimited.Work/2)
}

// Struggling reports whether much of the work has gone on regions that it did not settle.
func (p *Prover) Struggling() bool { return p.wasted > p.spent/4 }

// Obstacles returns the operations that the work has gone on, worst first: the products and quotients
// if much of it was wasted, and else those that made the most cases.
func (p *Prover) Obstacles() (obstacles []*term.Term) {
	nodes := slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return !n.Op.IsArithmetic() && !n.multiplies() })
	slices.SortStableFunc(nodes, func(x, y *node) int { return p.blame[y.index] - p.blame[x.index] })
	if p.Struggling() && slices.ContainsFunc(nodes, (*node).multiplies) {
		nodes = slices.DeleteFunc(nodes, func(n *node) bool { return !n.multiplies() })
	} else {
		nodes = slices.DeleteFunc(nodes, func(n *node) bool { return p.blame[n.index] <= p.closed/100 })
	}
	for _, n := range nodes {
		obstacles = append(obstacles, n.Term)
	}
	return obstacles
}

// nextRound deals out the newest regions, or else those that were put off longest ago. Probes get a
// small share of the work, and as much again as the proof has wasted.
func (p *Prover) nextRound(left int) (workers []*worker) {
	const probesShare = 10
	deal := func(r *region) {
		workers = append(workers, &worker{Prover: p, meter: linear.Meter{Stop: p.Stop}, open: []*region{r}, probe: r.guess != nil, hints: maps.Clone(p.learnt)})
	}
	turns := min(max(budget.RoundingTurns, 2*p.Cores), 2+left/budget.RoundingSolve)
	for owed := p.spent/probesShare + p.wasted - p.probed; owed > budget.RoundingProbe && len(workers) < turns/2; owed -= budget.RoundingProbe {
		probe := p.everything()
		if p.probes++; len(p.hard) > 0 && p.probes%2 == 0 {
			hard := p.hard[int(p.probes/2)%len(p.hard)]
			hard.worker = &worker{meter: linear.Meter{Limit: math.MaxInt}}
			hard.system.ChargeTo(&hard.meter)
			probe = hard.clone(hard.system.Clone())
		}
		probe.guess, probe.setbacks = rand.New(rand.NewPCG(p.probes, 13)), 0
		deal(probe)
	}
	for len(workers) < turns && p.Unfinished() {
		if last := len(p.open) - 1; last >= 0 {
			deal(p.open[last])
			p.open = p.open[:last]
		} else {
			deal(p.hard[0])
			p.hard = p.hard[1:]
		}
	}
	return workers
}

func (p *Prover) merge(w *worker) {
	if p.spent += w.meter.Spent; w.probe {
		p.probed += w.meter.Spent
		return
	}
	p.open, p.hard = append(p.open, w.open...), append(p.hard, w.hard...)
	if len(w.hard) > 0 || w.incomplete {
		p.wasted += w.meter.Spent
	}
	maps.Copy(p.learnt, w.hints)
	for _, n := range w.splitAt {
		p.blame[n.index]++
	}
	p.closed, p.incomplete = p.closed+w.closed, p.incomplete || w.incomplete
	if len(p.open)+len(p.hard) > budget.RoundingRegions {
		p.open, p.hard, p.incomplete = nil, slices.Clone(p.hard[:min(len(p.hard), budget.RoundingTurns)]), true
	}
}

// A worker takes one turn: it settles a region, and then those that were split off, newest first.
type worker struct {
	*Prover
	meter      linear.Meter
	probe      bool
	hints      polynomial.Hints
	open, hard []*region
	at         *node // that is being computed
	model      *term.Model
	splitAt    []*node
	closed     int
	incomplete bool
}

func (w *worker) takeTurn() {
	limit := budget.RoundingTurn
	if w.probe {
		limit = budget.RoundingProbe
	}
	setbacks := w.open[0].setbacks
	for len(w.open) > 0 && w.model == nil && w.meter.Spent < limit {
		r := w.open[len(w.open)-1]
		w.open, r.worker, w.at = w.open[:len(w.open)-1], w, nil
		if r.system.ChargeTo(&w.meter); r.setbacks > setbacks {
			w.hard = append(w.hard, r)
			continue
		}
		w.meter.Limit = w.meter.Spent + budget.RoundingRegion
		switch r.attempt() {
		case refuted:
			w.closed++
		case putOff:
			w.hard = append(w.hard, r)
		case givenUp:
			w.incomplete = true
		}
	}
}

func (r *region) attempt() (result outcome) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case closed:
			result = refuted
		case polynomial.TooLarge, linear.Exhausted:
			result = givenUp
		default:
			panic(cause)
		}
	}()
	return r.settle()
}
