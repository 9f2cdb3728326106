package batch

import (
	"context"
	"iter"
	"slices"

	"fpverify/internal/classes"
	"fpverify/internal/ir"
	"fpverify/internal/verify"
)

// Classify yields the classes of each function, in order. It ends early when ctx does.
func Classify(ctx context.Context, functions []*ir.Function, jobs int, opts verify.Options) iter.Seq[classes.Answer] {
	return func(yield func(classes.Answer) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for answer := range inOrder(slices.Values(functions), jobs, jobs*pairsAhead, cancel, func(f *ir.Function) (answer classes.Answer) {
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
