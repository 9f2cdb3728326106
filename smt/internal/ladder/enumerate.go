package ladder

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"fpverify/internal/budget"
	"fpverify/smt/internal/term"
)

// An enumerator runs a goal on every value of its variables. An input is a number that holds them all.
type enumerator struct {
	program *term.Program
	batches uint64
}

// enumeration returns the work of trying every input, in operations on machine words.
func (q *query) enumeration() (enumerator, uint64) {
	program, bits := q.compiled(), 0
	for _, v := range program.Inputs {
		bits += v.Width()
	}
	if bits > budget.EnumeratedBits || program.BatchCost() == 0 {
		return enumerator{}, math.MaxUint64
	}
	batches := max(1, uint64(1)<<bits/term.BatchLen)
	return enumerator{program, batches}, batches * term.BatchLen * program.BatchCost()
}

func (q *query) cores() int {
	if q.Cores > 0 {
		return min(q.Cores, runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}

// run returns the first input of the numbered batch on which the goal holds.
func (e enumerator) run(batch *term.Batch, number uint64) (input uint64, found bool) {
	first, shift := number*term.BatchLen, 0
	for i, v := range e.program.Inputs {
		column, mask := batch.Input(i), term.Ones(v.Width()).Lo
		for j := range column {
			column[j] = (first + uint64(j)) >> shift & mask
		}
		shift += v.Width()
	}
	for j, holds := range batch.Run() {
		if holds != 0 {
			return first + uint64(j), true
		}
	}
	return 0, false
}

func (e enumerator) model(input uint64) *term.Model {
	m := term.NewModel()
	for _, v := range e.program.Inputs {
		m.Vars[v] = term.Uint(input & term.Ones(v.Width()).Lo)
		if v.Sort.IsFloat() {
			m.Vars[v] = term.Number(v.Format(), m.Vars[v].Bits)
		}
		input >>= v.Width()
	}
	return m
}

// enumerate tries every input, if that is within the limit. It finds the least model,
// however many cores share the work.
func (q *query) enumerate(limit uint64) answer {
	e, work := q.enumeration()
	if work > limit {
		return answer{}
	}
	defer budget.Report(q.ctx, 0, 0)
	const share = 64 // batches that a core takes at a time
	var (
		next        atomic.Uint64
		interrupted atomic.Bool
		lock        sync.Mutex
		least       = uint64(math.MaxUint64)
		cores       sync.WaitGroup
	)
	for range min(uint64(q.cores()), 1+e.batches/share) {
		cores.Go(func() {
			batch := e.program.NewBatch()
			for start := next.Add(share) - share; start < e.batches; start = next.Add(share) - share {
				if q.Err() != nil {
					interrupted.Store(true)
					return
				}
				budget.Report(q.ctx, int(start*term.BatchLen), int((e.batches-start)*term.BatchLen))
				for number := start; number < min(start+share, e.batches); number++ {
					if input, found := e.run(batch, number); found {
						next.Store(e.batches)
						lock.Lock()
						least = min(least, input)
						lock.Unlock()
						return
					}
				}
			}
		})
	}
	cores.Wait()
	if least != math.MaxUint64 {
		return answer{model: e.model(least)}
	}
	return answer{proved: !interrupted.Load()}
}
