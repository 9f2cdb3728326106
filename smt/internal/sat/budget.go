package sat

import "math"

// ticksPerPoll is about a millisecond of work.
const ticksPerPoll = 30_000

// budget bounds one call of Solve.
type budget struct {
	// ticks counts work since the last reset, roughly in clauses visited.
	// It stands in for a clock, so that runs repeat.
	ticks     int64
	conflicts int // still allowed
	stop      func() bool
	nextPoll  int64
}

func (b *budget) renew(conflicts int, stop func() bool) {
	if conflicts <= 0 {
		conflicts = math.MaxInt
	}
	b.conflicts, b.stop, b.nextPoll = conflicts, stop, b.ticks+ticksPerPoll
}

func (b *budget) spent() bool {
	if b.ticks >= b.nextPoll {
		b.poll()
	}
	return b.conflicts <= 0
}

func (b *budget) poll() {
	b.nextPoll = b.ticks + ticksPerPoll
	if b.conflicts > 0 && b.stop != nil && b.stop() {
		b.conflicts = 0
	}
}
