package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/fuzz"
	"fpverify/internal/input/files"
	"fpverify/internal/input/git"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
	"fpverify/internal/system/gctune"
	"fpverify/internal/system/tool"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

const fuzzHelp = `Mutate the functions of each test, run opt on the mutants as the RUN lines say,
and verify what comes out. Each failure is reduced, and one is reported for each
cause. A mutant that crashes or hangs opt is a failure too. Ctrl-C ends the search
and reports what was found. The same --seed and --count give the same result.`

const fuzzExample = `  fpverify fuzz llvm/test/Transforms/InstCombine/fmul.ll
  fpverify fuzz --opt build/bin/opt --baseline main/bin/opt --since origin/main... --time 2m
  fpverify fuzz --count 1000000 --known causes.txt --reports bugs llvm/test/Transforms/InstCombine`

const (
	defaultMutants = 10_000
	// spareHeap saves a tenth of the time.
	spareHeap = 256 << 20
)

// fuzzCommand looks for the miscompiles that tests miss.
type fuzzCommand struct {
	run           runFlags
	campaign      fuzz.Campaign
	opt, baseline string
	since         string
	known         []string
	reports       fuzz.Folder
}

func newFuzzCommand() *cobra.Command {
	c := &fuzzCommand{campaign: fuzz.Campaign{Known: fuzz.Known{}}}
	cmd := &cobra.Command{
		Use:               "fuzz [flags] {TEST.ll | FOLDER}...",
		Short:             "Mutate tests, and verify what opt makes of the mutants",
		Long:              fuzzHelp,
		Example:           fuzzExample,
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.campaign.Optimizer.Pipeline, "passes", "", "run this `pipeline` in place of the RUN lines")
	flags.BoolVar(&c.campaign.Optimizer.All, "all", false, "also mutate functions without floating-point code")
	flags.StringVar(&c.opt, "opt", "", "`path` of the opt to test")
	flags.StringVar(&c.baseline, "baseline", "", "`path` of an unpatched opt; failures that it shares are skipped")
	flags.StringVar(&c.since, "since", "", "mutate the functions touched since a git `revision`, or in A..B or A...B")
	flags.Uint64Var(&c.campaign.Seed, "seed", 1, "the `number` from which the mutations follow")
	flags.Var(count(defaultMutants, 1, math.MaxInt32, func(n int) { c.campaign.Count = n }), "count", "mutants to try; unlimited with only --time")
	flags.Var(positiveDuration(&c.campaign.Time), "time", "make no more mutants after this time")
	flags.StringArrayVar(&c.known, "known", nil, "set aside the causes listed in this `file`; may be repeated")
	flags.StringVar(&c.reports.Path, "reports", "", "write a bug report for each cause, and causes.txt, into this `folder`")
	must(cmd.MarkFlagDirname("reports"))
	c.run.register(cmd)
	return cmd
}

func (c *fuzzCommand) execute(cmd *cobra.Command, paths []string) (err error) {
	ctx := cmd.Context()
	if err := c.prepare(ctx); err != nil {
		return err
	}
	tests, inputs, err := c.load(ctx, c.run.input.paths(cmd, paths))
	if err != nil {
		return err
	}
	opts, stop, err := c.run.proof.start(ctx)
	if err != nil {
		return err
	}
	defer stop()
	c.campaign.Verify = opts
	runtime.GOMAXPROCS(min(c.run.proof.jobs, runtime.GOMAXPROCS(0)))
	advice := batch.Batch{FollowUps: c.run.followUps()}
	if err := c.run.advice.extend(&advice, &batch.Plan{}, batch.Adviser{Verify: opts, Report: c.run.reportOptions()}); err != nil {
		return err
	}
	out := os.Stdout
	if !c.run.toStdout() {
		if out, err = os.Create(c.run.output); err != nil {
			return err
		}
		defer func() { err = cmp.Or(out.Close(), err) }()
	}
	writer, err := report.New(c.run.formatName(), out, c.run.reportOptions())
	if err != nil {
		return err
	}
	for _, cause := range inputs.Errors {
		complain(os.Stderr, cause.Error())
		err = errors.Join(err, writer.Fail(cause))
	}

	outcome, elapsed := c.search(ctx, tests)
	fresh := slices.DeleteFunc(slices.Clone(outcome.Causes), func(cause *fuzz.Cause) bool { return cause.Known })
	if err = errors.Join(err, c.write(ctx, writer, fresh, advice.FollowUps), writer.Close(outcome.Tally.Tally, false)); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	complain(os.Stderr, outcome.Summary(elapsed))
	totals := batch.Totals{Tally: outcome.Tally.Tally, Errors: inputs.Errors}
	if totals.Invalid = len(fresh); len(tests) > 0 && outcome.Mutants+len(outcome.Causes) == 0 && outcome.Barren {
		return errors.New("no mutant could be made")
	}
	return statusOf(totals)
}

// prepare settles what the flags ask for, so that a mistake in them shows before the search.
func (c *fuzzCommand) prepare(ctx context.Context) (err error) {
	o := &c.campaign.Optimizer
	if c.opt == "" {
		o.Opt, err = tool.FindLLVM("opt")
	} else {
		o.Opt, err = tool.At(c.opt)
	}
	if err != nil {
		return fmt.Errorf("--opt: %w", err)
	}
	if c.baseline != "" {
		if o.Baseline, err = tool.At(c.baseline); err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
	}
	for _, path := range c.known {
		if err := c.campaign.Known.Read(ctx, path); err != nil {
			return fmt.Errorf("--known: %w", err)
		}
	}
	if c.campaign.Count == 0 && c.campaign.Time == 0 {
		c.campaign.Count = defaultMutants
	}
	o.Only, c.campaign.Shard, c.campaign.Jobs = c.run.filter(), c.run.shard, c.run.proof.jobs
	if c.reports.Path == "" {
		return nil
	}
	return os.MkdirAll(c.reports.Path, 0o777)
}

// load returns the tests, and in the set the errors of the files that it could not use.
func (c *fuzzCommand) load(ctx context.Context, paths []string) (tests []*fuzz.Test, set pairs.Set, err error) {
	add := func(older, file files.File, err error) {
		if err != nil {
			set.Errors = append(set.Errors, err)
		} else {
			tests = append(tests, fuzz.Read(c.campaign.Optimizer, &set, file, older)...)
		}
	}
	switch {
	case c.since != "":
		if len(paths) == 0 {
			paths = []string{"."}
		}
		for _, path := range paths {
			changes, err := git.Changes(ctx, c.since, path)
			if err != nil {
				return nil, set, err
			}
			for _, change := range changes {
				add(change.Versions(ctx))
			}
		}
	case len(paths) == 0:
		return nil, set, errors.New("no input: give tests, folders or --since")
	default:
		if paths, err = files.Expand(paths); err != nil {
			return nil, set, err
		}
		if err = c.run.spare(paths); err != nil {
			return nil, set, err
		}
		for _, path := range paths {
			file, err := c.run.input.Read(ctx, path)
			add(files.File{}, file, err)
		}
	}
	for _, warning := range set.Warnings {
		complain(os.Stderr, "warning: "+warning)
	}
	for _, name := range c.run.filter() {
		if !slices.ContainsFunc(tests, func(t *fuzz.Test) bool { return t.Has(name) }) {
			set.Errors = append(set.Errors, fmt.Errorf("--func: no test has a function @%s to mutate", name))
		}
	}
	if len(tests) == 0 && len(set.Errors) == 0 && c.since == "" {
		err = errors.New("nothing to mutate: no test has a function with floating-point code (--all takes the others)")
	}
	return tests, set, err
}

func (c *fuzzCommand) search(ctx context.Context, tests []*fuzz.Test) (fuzz.Outcome, time.Duration) {
	var progress *report.Progress
	if !c.run.report.Quiet && isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		progress = report.StartProgress(os.Stderr)
		defer progress.Stop()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer gctune.Spend(spareHeap)()
	start := time.Now()
	c.campaign.Warn = func(message string) { complain(progress.Above(os.Stderr), "warning: "+message) }
	c.campaign.Progress = func(o *fuzz.Outcome) {
		elapsed := time.Since(start)
		progress.Describe(c.campaign.Done(o, elapsed), o.Pace(elapsed))
		if c.run.exitOnError && slices.ContainsFunc(o.Causes, func(cause *fuzz.Cause) bool { return !cause.Known }) {
			stop()
		}
	}
	return c.campaign.Run(ctx, tests), time.Since(start)
}

func (c *fuzzCommand) write(ctx context.Context, writer report.Writer, causes []*fuzz.Cause, followUps []batch.FollowUp) error {
	check := func(ctx context.Context, src, tgt *ir.Function) verdict.Result {
		return refine.Pair(ctx, src, tgt, c.campaign.Verify)
	}
	for _, cause := range causes {
		entry, finding := c.campaign.Explain(ctx, cause)
		for _, followUp := range followUps {
			if entry.Target != nil && ctx.Err() == nil {
				followUp(ctx, entry, check)
			}
		}
		if err := writer.Write(entry); err != nil {
			return err
		}
		if c.reports.Path != "" {
			if err := c.reports.Add(entry, finding, c.run.reportOptions()); err != nil {
				return err
			}
		}
	}
	if c.reports.Path == "" {
		return nil
	}
	return c.reports.Close()
}
