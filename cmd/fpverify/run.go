package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/input/files"
	"fpverify/internal/ir"
	"fpverify/internal/pipeline"
	"fpverify/internal/report"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// verify carries out a plan. It returns an exitStatus, or what kept it from giving one.
func (r *runFlags) verify(cmd *cobra.Command, plan batch.Plan) (err error) {
	if err := r.spare(plan.Paths); err != nil {
		return err
	}
	opts, stop, err := r.proof.start(cmd.Context())
	if err != nil {
		return err
	}
	defer stop()
	if r.proof.jobs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(r.proof.jobs) // reading and the collector count too
	}
	followUps := append(r.followUps(), batch.AtSmallerTypes(opts))
	if isAllSource(plan.Paths) && !cmd.Flags().Changed("disable-poison-input") {
		opts.NoPoisonInputs, followUps = true, append(followUps, batch.NoteNoPoison)
	}
	opts.Notes = r.formatName() == "text" && !r.report.Quiet
	session := batch.Session{StopAtFailure: r.exitOnError, Batch: batch.Batch{
		Jobs: r.proof.jobs, Shard: r.shard, FollowUps: followUps,
		Pipelines: &pipeline.Verifier{Options: opts, Check: refine.Pair},
		Check: func(ctx context.Context, src, tgt *ir.Function) verdict.Result {
			return refine.Pair(ctx, src, tgt, opts)
		},
	}}
	if err := r.advice.extend(&session.Batch, &plan, batch.Adviser{Verify: opts, Report: r.reportOptions()}); err != nil {
		return err
	}

	out := os.Stdout
	if !r.toStdout() {
		if out, err = os.Create(r.output); err != nil {
			return err
		}
		defer func() { err = cmp.Or(out.Close(), err) }()
	}
	if !r.report.Quiet && isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		session.Progress = report.StartProgress(os.Stderr)
		defer session.Progress.Stop()
	}
	session.Say = func(message string) { complain(session.Progress.Above(os.Stderr), message) }
	if session.Report, err = report.New(r.formatName(), session.Progress.Above(out), r.reportOptions()); err != nil {
		return err
	}

	if !r.asAlive {
		plan.Expected = r.filter()
	}
	totals, err := session.Run(cmd.Context(), plan)
	switch {
	case err != nil:
		return fmt.Errorf("cannot write the report: %w", err)
	case r.asAlive:
		return aliveStatus(totals)
	case r.strict && totals.Conditional > 0 && statusOf(totals) == exitProved:
		return exitUndecided
	}
	return statusOf(totals)
}

// spare refuses to write the report over an input, under whatever name.
func (r *runFlags) spare(inputs []string) error {
	output, err := os.Stat(r.output)
	if r.toStdout() || err != nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, path := range inputs {
		input, err := os.Stat(path)
		if path == files.Stdin {
			input, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(input, output) {
			return fmt.Errorf("--output %s would overwrite the input %s", r.output, path)
		}
	}
	return nil
}

func statusOf(t batch.Totals) exitStatus {
	switch {
	case len(t.Errors) > 0:
		return exitBadInput
	case t.Invalid > 0:
		return exitInvalid
	case t.Unknown+t.Unsupported > 0:
		return exitUndecided
	}
	return exitProved
}

// verifySuite is verify for whole test files, where a quiet report names only what needs attention.
func (r *runFlags) verifySuite(cmd *cobra.Command, plan batch.Plan) error {
	r.report.OmitProved = r.report.Quiet
	return r.verify(cmd, plan)
}
