package playground

import (
	"context"
	"net/http"
	"time"

	"fpverify/internal/verdict"
)

// Nearly every check ends within milliseconds, and needs no solver. So each is tried in a quick
// lane first, and the few that remain wait in a slow lane, where they hold up only each other.
const (
	quickTimeout = 200 * time.Millisecond
	// quickTries keeps a quick job out of the slow lane when a busy machine has merely stalled it.
	quickTries = 3
	// overtime is for what follows a verdict, such as the run that is pictured.
	overtime    = 500 * time.Millisecond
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
		opts.Cores, opts.MaxTerms = 1, maxTerms
		return &lane{make(chan struct{}, workers+queue), make(chan struct{}, workers), opts}
	}
	return newLane(2*c.Cores, quickQueue, verdict.Options{Timeout: min(quickTimeout, c.Timeout)}),
		newLane(max(1, c.Cores-1), slowQueue, verdict.Options{Timeout: c.Timeout, Solver: c.Solver})
}

func (l *lane) longest() time.Duration { return longestWait + l.opts.Timeout + overtime }

// A job does a request's work by the context's deadline, and reports whether that settled it.
type job func(context.Context, verdict.Options) (settled bool)

func (l *lane) run(ctx context.Context, j job) (settled bool, err error) {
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
	limited, cancel := context.WithTimeout(ctx, l.opts.Timeout+overtime)
	defer cancel()
	return j(limited, l.opts), ctx.Err()
}

// schedule runs a job in the quick lane, and again in the slow one if need be.
func (s *Server) schedule(ctx context.Context, j job) error {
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
