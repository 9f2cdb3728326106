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
	// Progress, if not nil, is told now and then what share of the cases is closed.
	Progress func(share float64)

	conditions, inputs []*node
	nodes              []*node
	check              func(*term.Model) *term.Model

	open, hard []*region
	incomplete bool
	done       float64
	spent      int
	probed     int // the part of spent that only looked for a model
	wasted     int // the part of spent in turns that left a region unsettled
	probes     uint64
	learnt     polynomial.Hints
	blame      []int // work by node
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
	for len(p.open)+len(p.hard) > 0 && p.spent < work {
		workers := p.nextRound()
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
		if p.Stop != nil && p.Stop() && len(p.open)+len(p.hard) > 0 {
			p.open, p.hard, p.incomplete = nil, nil, true
		}
		if p.Progress != nil {
			p.Progress(p.done)
		}
	}
	return nil, !p.incomplete && len(p.open)+len(p.hard) == 0
}

// nextRound deals out the newest regions, or else those that were put off longest ago. Probes get a
// small share of the work, and as much again as the proof has wasted.
func (p *Prover) nextRound() (workers []*worker) {
	const probesShare = 10
	deal := func(r *region) {
		workers = append(workers, &worker{Prover: p, meter: linear.Meter{Stop: p.Stop}, open: []*region{r}, probe: r.guess != nil, hints: maps.Clone(p.learnt)})
	}
	turns := max(budget.RoundingTurns, 2*p.Cores)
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
	for len(workers) < turns && len(p.open)+len(p.hard) > 0 {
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
	p.done, p.incomplete = p.done+w.done, p.incomplete || w.incomplete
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
	done       float64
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
			w.done += math.Ldexp(1, -r.depth)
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
