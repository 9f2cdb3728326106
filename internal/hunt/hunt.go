// Package hunt looks for wrong verdicts, by comparing the verifier with what
// does not depend on it: brute force, LLVM's tools, a second solver, and logic.
package hunt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
	"fpverify/smt"
)

// Options say how long and where to hunt.
type Options struct {
	Count   int
	Seed    uint64
	Jobs    int
	Timeout time.Duration // for one verdict
	// Folder holds files NAME.src.ll and NAME.tgt.ll, at any depth, for the mutants.
	Folder string
	// Report receives each trial, one at a time; a fault comes reduced.
	Report func(Finding)
}

// An Outcome is the result of one trial.
type Outcome struct {
	Label  string // what it is counted as
	Detail string
	Fault  bool // the verifier is wrong, or else the hunt is
	Review bool // no fault is shown, but the pair deserves a look
}

// A Finding is a pair with its outcome.
type Finding struct {
	Outcome
	Pair Pair
}

// A trial is a pair and the way to judge it, which serves for its reduced forms too.
type trial struct {
	pair  Pair
	judge func(Pair) Outcome
}

// A hunter holds what the trials of one run share.
type hunter struct {
	Options
	ctx           context.Context
	first, second *smt.Pool
	corpus        func() ([]*original, error)
}

// Kinds lists the hunts.
var Kinds = []string{"exhaust", "sample", "fold", "run", "mutants", "laws", "llvm"}

// batchSize trials share a random sequence, and a run of an LLVM tool.
const batchSize = 100

func newHunter(ctx context.Context, options Options) *hunter {
	options.Jobs = max(options.Jobs, 1)
	return &hunter{
		Options: options, ctx: ctx,
		first:  smt.NewPool(smt.Config{Workers: options.Jobs}),
		second: smt.NewPool(smt.Config{Workers: options.Jobs, Command: "cvc5"}),
		corpus: sync.OnceValues(func() ([]*original, error) { return readCorpus(options.Folder) }),
	}
}

func (h *hunter) close() {
	h.first.Close()
	h.second.Close()
}

// Run carries out one of the Kinds, and counts the outcomes by their labels.
func Run(ctx context.Context, kind string, options Options) (map[string]int, error) {
	group, ctx := errgroup.WithContext(ctx)
	h := newHunter(ctx, options)
	defer h.close()
	batch := map[string]func(r *rand.Rand, count int) ([]trial, error){
		"exhaust": h.tinyPairs, "sample": h.realPairs, "fold": h.folds, "run": h.runs, "mutants": h.mutants, "laws": h.laws, "llvm": h.optimized,
	}[kind]
	if batch == nil {
		return nil, fmt.Errorf("there is no hunt %q; the hunts are %v", kind, Kinds)
	}
	var lock sync.Mutex
	counts := map[string]int{}
	group.SetLimit(h.Jobs)
	for done := 0; done < h.Count && ctx.Err() == nil; done += batchSize {
		group.Go(func() error {
			trials, err := batch(rand.New(rand.NewPCG(h.Seed, uint64(done))), min(batchSize, h.Count-done))
			for _, t := range trials {
				finding := t.run()
				if ctx.Err() != nil {
					break
				}
				lock.Lock()
				counts[finding.Label]++
				h.Report(finding)
				lock.Unlock()
			}
			return err
		})
	}
	return counts, group.Wait()
}

func (t trial) run() Finding {
	outcome := t.judge(t.pair)
	if !outcome.Fault {
		return Finding{outcome, t.pair}
	}
	return reduce(Finding{outcome, t.pair}, t.judge)
}

// Replay compares the verifier with the reference on one pair.
func Replay(ctx context.Context, p Pair, timeout time.Duration) Outcome {
	h := newHunter(ctx, Options{Timeout: timeout})
	defer h.close()
	return h.compare(p)
}

// The verdicts of pairs that the verifier gave none for.
const (
	unreadable verdict.Verdict = "unreadable"
	panicked   verdict.Verdict = "panic"
)

func (h *hunter) check(p Pair) verdict.Result { return h.checkWith(p, h.first) }

func (h *hunter) checkWith(p Pair, pool *smt.Pool) (result verdict.Result) {
	var src, tgt *ir.Function
	defer func() {
		if cause := recover(); cause != nil {
			result = verdict.Result{Verdict: panicked, Reason: fmt.Sprint(cause)}
		}
		result.Source, result.Target = src, tgt
	}()
	src, tgt, err := p.functions()
	if err != nil {
		return verdict.Result{Verdict: unreadable, Reason: err.Error()}
	}
	return refine.Pair(h.ctx, src, tgt, verdict.Options{
		Config: semantics.Config{
			Formats: p.formats(), NaN: p.NaN, NSZResults: p.NSZResults, MayFlushInputs: p.MayFlushInputs,
			UndefInputs: p.UndefInputs, NoPoisonInputs: p.NoPoisonInputs,
		},
		NoShortcuts: p.NoShortcuts, Timeout: h.Timeout, Solver: pool, Cores: 1,
	})
}

// counted is the outcome for a verdict that nothing contradicts.
func counted(result verdict.Result) Outcome {
	if strings.HasPrefix(result.Reason, "internal error") {
		return fault("FAILED inside", "%s", result.Reason)
	}
	return Outcome{Label: string(result.Verdict), Detail: result.Reason, Fault: result.Verdict == panicked || result.Verdict == unreadable}
}

func fault(label, format string, args ...any) Outcome {
	return Outcome{Label: label, Detail: fmt.Sprintf(format, args...), Fault: true}
}

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }
