package ladder

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"fpverify/smt/internal/term"
)

// maxEnumeratedBits is room for a float and a few conditions.
const maxEnumeratedBits = 36

// An enumerator runs a goal on every value of its variables. An input is a number that holds them all.
type enumerator struct {
	program *term.Program
	batches uint64
	perRun  time.Duration // of one batch
}

// enumeration returns how long it would take to try every input.
func (q *query) enumeration() time.Duration {
	if q.counter == nil {
		q.counter = newEnumerator(q.compiled())
	}
	if q.counter.batches == 0 {
		return math.MaxInt64
	}
	return q.counter.perRun * time.Duration(q.counter.batches) / time.Duration(q.cores())
}

func (q *query) cores() int {
	if q.Cores > 0 {
		return min(q.Cores, runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}

func newEnumerator(program *term.Program) *enumerator {
	e, bits := &enumerator{program: program}, 0
	for _, v := range program.Inputs {
		bits += v.Width()
	}
	if bits > maxEnumeratedBits {
		return e
	}
	if batch := program.NewBatch(); batch != nil {
		e.batches = max(1, uint64(1)<<bits/term.BatchLen)
		start := time.Now()
		e.run(batch, e.batches/3)
		e.perRun = time.Since(start)
	}
	return e
}

// run returns the first input of the numbered batch on which the goal holds.
func (e *enumerator) run(batch *term.Batch, number uint64) (input uint64, found bool) {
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

func (e *enumerator) model(input uint64) *term.Model {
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

// enumerate tries every input, if that should take less than limit. It finds the least model,
// however many cores share the work.
func (q *query) enumerate(limit time.Duration) answer {
	if q.enumeration() > min(limit, 2*q.timeLeft()) {
		return answer{}
	}
	const share = 64 // batches that a core takes at a time
	var (
		e           = q.counter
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
