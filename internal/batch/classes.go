package batch

import (
	"context"
	"iter"
	"slices"

	"fpverify/internal/advice"
	"fpverify/internal/advice/classes"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// Classify yields the classes of each function, in order. It ends early when ctx does.
func Classify(ctx context.Context, functions []*ir.Function, jobs int, opts verdict.Options) iter.Seq[advice.Classes] {
	return func(yield func(advice.Classes) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for answer := range inOrder(slices.Values(functions), jobs, jobs*pairsAhead, cancel, func(f *ir.Function) (answer advice.Classes) {
			if ctx.Err() == nil {
				answer = classes.Of(ctx, f, opts)
			}
			return answer
		}) {
			if ctx.Err() != nil || !yield(answer) {
				return
			}
		}
	}
}
