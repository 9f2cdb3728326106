package budget

import "context"

// A Watcher is told how many cases of a long proof are closed, and how many are known to be open.
// It may be called from several goroutines.
type Watcher func(closed, open int)

type watcherKey struct{}

// Watch returns a context under which long proofs report to w.
func Watch(ctx context.Context, w Watcher) context.Context {
	return context.WithValue(ctx, watcherKey{}, w)
}

// Report tells the context's watcher, if it has one. No open case means that the proof is over.
func Report(ctx context.Context, closed, open int) {
	if w, ok := ctx.Value(watcherKey{}).(Watcher); ok {
		w(closed, open)
	}
}
