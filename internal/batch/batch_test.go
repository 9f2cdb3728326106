package batch

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// numbered returns inputs whose pairs have the lines 0, 1, 2, ….
func numbered(files, each int) []Loader {
	inputs := make([]Loader, files)
	for file := range inputs {
		inputs[file] = func(context.Context) (set pairs.Set) {
			for i := range each {
				f := &ir.Function{Pos: ir.Pos{Line: file*each + i}}
				set.Pairs = append(set.Pairs, pairs.Pair{Line: f.Pos.Line, Source: f, Target: f})
			}
			return set
		}
	}
	return inputs
}

func checkedLines(ctx context.Context, b Batch, inputs []Loader) (lines []int) {
	for event := range b.Run(ctx, inputs) {
		if event.Entry != nil {
			lines = append(lines, event.Entry.Line)
		}
	}
	return lines
}

// sleeping returns a check that takes its time on the test's own clock, and counts its calls.
func sleeping(calls *atomic.Int32, duration func(line int) time.Duration) CheckFunc {
	return func(ctx context.Context, src, _ *ir.Function) verdict.Result {
		calls.Add(1)
		select {
		case <-time.After(duration(src.Pos.Line)):
		case <-ctx.Done():
		}
		return verdict.Result{}
	}
}

func TestParallelInFileOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Batch{Jobs: 4, Check: sleeping(new(atomic.Int32), func(line int) time.Duration { return time.Duration(4-line%4) * time.Second })}
		start := time.Now()
		lines := checkedLines(t.Context(), b, numbered(5, 20))
		if len(lines) != 100 || !slices.IsSorted(lines) {
			t.Errorf("got %v", lines)
		}
		if took := time.Since(start); took < 250*time.Second/4 || took > 70*time.Second {
			t.Errorf("250 s of work took %v on four jobs", took)
		}
	})
}

func TestSlowPairBoundsTheBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		b := Batch{Jobs: 2, Check: sleeping(&calls, func(line int) time.Duration { return time.Duration(max(1-line, 0)) * time.Hour })}
		for event := range b.Run(t.Context(), numbered(1, 10*pairsAhead)) {
			if event.Entry != nil {
				break
			}
		}
		if n := calls.Load(); n < pairsAhead || n > 3*pairsAhead {
			t.Errorf("%d pairs were checked behind the first", n)
		}
	})
}

func TestInterruptDropsUnfinishedPairs(t *testing.T) {
	for _, jobs := range []int{1, 3} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2500*time.Millisecond)
			defer cancel()
			b := Batch{Jobs: jobs, Check: sleeping(new(atomic.Int32), func(int) time.Duration { return time.Second })}
			if lines := checkedLines(ctx, b, numbered(50, 50)); len(lines) != 2*jobs {
				t.Errorf("%d jobs: got %v", jobs, lines)
			}
		})
	}
}

func TestShardsPartitionThePairs(t *testing.T) {
	var all []int
	for index := range 3 {
		b := Batch{Jobs: 1, Shard: Shard{index, 3}, Check: sleeping(new(atomic.Int32), func(int) time.Duration { return 0 })}
		all = append(all, checkedLines(t.Context(), b, numbered(3, 2))...)
	}
	if want := []int{0, 3, 1, 4, 2, 5}; !slices.Equal(all, want) {
		t.Errorf("got %v, want %v", all, want)
	}
}
