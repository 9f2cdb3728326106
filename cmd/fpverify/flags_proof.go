package main

import (
	"context"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"fpverify/internal/verdict"
	"fpverify/smt"
)

const maxJobs = 1024

// proofFlags are the flags of every command that calls the verifier.
type proofFlags struct {
	options verdict.Options
	solver  smt.Config
	jobs    int
}

func (p *proofFlags) register(cmd *cobra.Command) {
	p.options.Timeout, p.jobs = verdict.DefaultTimeout, runtime.GOMAXPROCS(0)
	flags := cmd.Flags()
	flags.Var(positiveDuration(&p.options.Timeout), "timeout", "time limit for each pair")
	flags.VarP(count(p.jobs, 1, maxJobs, func(n int) { p.jobs = n }), "jobs", "j", "cores to use")
	addSemanticsFlags(cmd, &p.options)
	flags.StringVar(&p.solver.Command, "solver", "", "z3, cvc5, bitwuzla, or any `command` that reads SMT-LIB")
	flags.BoolVar(&p.options.NoShortcuts, "no-shortcuts", false, "send the plain encoding to the solver")
	flags.StringVar(&p.options.DumpSMT, "dump-smt", "", "write each solver query into this `folder`")
}

// start returns the verifier's options. The caller stops their solvers; so does an interrupt.
func (p *proofFlags) start(ctx context.Context) (_ verdict.Options, stop func(), _ error) {
	opts, config := p.options, p.solver
	if opts.DumpSMT != "" {
		if err := os.MkdirAll(opts.DumpSMT, 0o777); err != nil {
			return opts, nil, err
		}
	}
	opts.Cores, config.Workers = p.jobs, p.jobs
	pool := smt.NewPool(config)
	opts.Solver = pool
	context.AfterFunc(ctx, pool.Close)
	return opts, pool.Close, nil
}
