// Package hunt looks for wrong verdicts, by comparing the verifier with what
// does not depend on it: brute force, LLVM's tools, a second solver, and logic.
package hunt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fpverify/internal/hunt/audit"
	"fpverify/internal/hunt/generate"
	"fpverify/internal/hunt/native"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
	"fpverify/smt"
)

// Options say how long and where to hunt.
type Options struct {
	Count int
	Seed  uint64
	Jobs  int
	// Of Shards parts of the trials, only the one numbered Shard, from 0, is run.
	Shard, Shards int
	// Unreduced spares the work of reducing each fault.
	Unreduced bool
	Timeout   time.Duration // for one verdict
	// Quick keeps the verifier to the steps that take milliseconds, without an external solver.
	Quick bool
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
	Whole  bool // the evidence holds for this very pair, so it is not reduced
}

// A Finding is a pair with its outcome.
type Finding struct {
	Outcome
	Pair Pair
	// Features are those of generate.Features that the source had before it was reduced.
	Features []string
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
	runner        func() (*native.Runner, error)
	scratch       string // the runner's folder
	verify        verifier
}

// A verifier is refine.Pair, or in a test one with a planted fault.
type verifier func(ctx context.Context, src, tgt *ir.Function, options verdict.Options) verdict.Result

// Kinds lists the hunts.
var Kinds = []string{"exhaust", "theorems", "sample", "fold", "run", "mutants", "laws", "llvm", "programs", "passes", "compiled", "contexts"}

// batchSize trials share a random sequence, and a run of an LLVM tool.
const batchSize = 100

func newHunter(ctx context.Context, options Options) *hunter {
	options.Jobs = max(options.Jobs, 1)
	options.Shards = max(options.Shards, 1)
	audit.Start(checkRefutation)
	h := &hunter{
		Options: options, ctx: ctx, verify: refine.Pair,
		first:  smt.NewPool(smt.Config{Workers: options.Jobs}),
		second: smt.NewPool(smt.Config{Workers: options.Jobs, Command: "cvc5"}),
		corpus: sync.OnceValues(func() ([]*original, error) { return readCorpus(options.Folder) }),
	}
	h.runner = sync.OnceValues(func() (_ *native.Runner, err error) {
		if h.scratch, err = os.MkdirTemp("", "hunt"); err != nil {
			return nil, err
		}
		return native.NewRunner(ctx, h.scratch)
	})
	return h
}

func (h *hunter) close() {
	h.first.Close()
	h.second.Close()
	_ = os.RemoveAll(h.scratch) // a leftover does no harm
}

// Run carries out one of the Kinds, and counts the outcomes by their labels.
func Run(ctx context.Context, kind string, options Options) (map[string]int, error) {
	h := newHunter(ctx, options)
	defer h.close()
	return h.run(kind)
}

func (h *hunter) run(kind string) (map[string]int, error) {
	group, ctx := errgroup.WithContext(h.ctx)
	h.ctx = ctx
	batch := map[string]func(r *rand.Rand, count int) ([]trial, error){
		"exhaust": h.tinyPairs, "theorems": h.theorems, "sample": h.realPairs, "fold": h.folds, "run": h.runs, "mutants": h.mutants, "laws": h.laws, "llvm": h.optimized,
		"programs": h.programs, "passes": h.passes, "compiled": h.compiled, "contexts": h.contexts,
	}[kind]
	if batch == nil {
		return nil, fmt.Errorf("there is no hunt %q; the hunts are %v", kind, Kinds)
	}
	var lock sync.Mutex
	counts := map[string]int{}
	group.SetLimit(h.Jobs)
	for done := h.Shard * batchSize; done < h.Count && ctx.Err() == nil; done += h.Shards * batchSize {
		group.Go(func() error {
			trials, err := batch(rand.New(rand.NewPCG(h.Seed, uint64(done))), min(batchSize, h.Count-done))
			for _, t := range trials {
				finding := t.run(!h.Unreduced)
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

func (t trial) run(reduces bool) Finding {
	judge := func(p Pair) (outcome Outcome) {
		defer func() {
			if cause := recover(); cause != nil {
				outcome = fault("FAILED in the hunt", "%v", cause)
			}
		}()
		return t.judge(p)
	}
	finding := Finding{Outcome: judge(t.pair), Pair: t.pair}
	for _, feature := range generate.Features {
		if generate.Has(t.pair.Source, feature) {
			finding.Features = append(finding.Features, feature)
		}
	}
	if reduces && !finding.Whole && finding.Fault {
		return reduce(finding, judge)
	}
	return finding
}

// Replay compares the verifier with the reference on one pair.
func Replay(ctx context.Context, p Pair, timeout time.Duration) Outcome {
	h := newHunter(ctx, Options{Timeout: timeout})
	defer h.close()
	if outcome := h.compare(p); !strings.HasSuffix(outcome.Label, "beyond the reference") && outcome.Label != string(verdict.Conditional) {
		return outcome
	}
	return confirmProgram(p, h.check(p), thoroughSituations)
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
	effort := smt.Full
	if h.Quick && !p.NoShortcuts {
		effort = smt.Quick
	}
	ctx := h.ctx
	if p.CasesOnly {
		ctx = audit.WithCasesOnly(ctx)
	}
	return h.verify(ctx, src, tgt, verdict.Options{
		Config: semantics.Config{
			Formats: p.formats(), NaN: p.NaN, NSZResults: p.NSZResults, MayFlushInputs: p.MayFlushInputs,
			UndefInputs: p.UndefInputs, NoPoisonInputs: p.NoPoisonInputs,
		},
		NoShortcuts: p.NoShortcuts, Timeout: h.Timeout, Effort: effort, Solver: pool, Cores: 1, VerdictOnly: true,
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
