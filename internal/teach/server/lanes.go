package server

import (
	"context"
	"net/http"
	"time"

	"fpverify/internal/teach/playground"
	"fpverify/internal/verdict"
)

// Nearly every check ends within milliseconds, and needs no solver. So each is tried in a quick
// lane first, and the few that remain wait in a slow lane, where they hold up only each other.
const (
	// quickTries keeps a quick job out of the slow lane when a busy machine has merely stalled it.
	quickTries  = 3
	quickQueue  = 256
	slowQueue   = 16
	longestWait = 30 * time.Second
)

// A lane runs a bounded number of jobs, and lets a bounded number wait.
type lane struct {
	admitted, running chan struct{}
	opts              verdict.Options
}

func newLanes(c Config) (quick, slow *lane) {
	newLane := func(workers, queue int, opts verdict.Options) *lane {
		return &lane{make(chan struct{}, workers+queue), make(chan struct{}, workers), opts}
	}
	return newLane(2*c.Cores, quickQueue, verdict.Options{Timeout: min(playground.QuickTimeout, c.Timeout)}),
		newLane(max(1, c.Cores-1), slowQueue, verdict.Options{Timeout: c.Timeout, Solver: c.Solver})
}

func (l *lane) longest() time.Duration { return longestWait + l.opts.Timeout + playground.Overtime }

func (l *lane) run(ctx context.Context, j playground.Job) (settled bool, err error) {
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return false, refuse(http.StatusServiceUnavailable, "the server is busy: %d checks are waiting already; try again shortly", cap(l.admitted)-cap(l.running))
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
	case <-time.After(longestWait):
		return false, refuse(http.StatusServiceUnavailable, "the server is busy: this check waited %s for its turn; try again shortly", longestWait)
	case <-ctx.Done():
		return false, ctx.Err()
	}
	return j.Run(ctx, l.opts), ctx.Err()
}

// schedule runs a job in the quick lane, and again in the slow one if need be.
func (s *Server) schedule(ctx context.Context, j playground.Job) error {
	for range quickTries {
		var late bool
		settled, err := s.quick.run(ctx, func(ctx context.Context, opts verdict.Options) bool {
			start := time.Now()
			defer func() { late = time.Since(start) >= opts.Timeout }()
			return j(ctx, opts)
		})
		if settled || err != nil {
			return err
		}
		if !late {
			break
		}
	}
	_, err := s.slow.run(ctx, j)
	return err
}
