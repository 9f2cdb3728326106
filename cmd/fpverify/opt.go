package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/input/opt"
	"fpverify/internal/system/tool"
)

const optHelp = `Run opt on each test as its RUN lines say, and verify every function with
floating-point code that it changes. A folder stands for the .ll files below it.
RUN lines are parsed, and never given to a shell. A C or C++ file is compiled by
clang, with the flags after "--", and goes through O2 unless --passes says otherwise.
A pipeline that is not proved at once is verified pass by pass.`

const optExample = `  fpverify opt llvm/test/Transforms/InstCombine/fmul.ll
  fpverify opt --passes O2 kernel.c -- -ffast-math
  fpverify opt --opt build/bin/opt --baseline main/bin/opt llvm/test/Transforms/InstCombine`

// optCommand verifies what opt does to tests.
type optCommand struct {
	run           runFlags
	optimizer     opt.Optimizer
	opt, baseline string
}

func newOptCommand() *cobra.Command {
	c := &optCommand{}
	cmd := &cobra.Command{
		Use:               "opt [flags] {TEST.ll | FILE.c | FOLDER}... [-- CLANG-FLAG...]",
		Short:             "Run opt on tests, and verify what it changes",
		Long:              optHelp,
		Example:           optExample,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.optimizer.Pipeline, "passes", "", "run this `pipeline` in place of the RUN lines")
	flags.BoolVar(&c.optimizer.All, "all", false, "also verify functions without floating-point code")
	flags.StringVar(&c.opt, "opt", "", "`path` of the opt to test")
	flags.StringVar(&c.baseline, "baseline", "", "`path` of an unpatched opt; results that it shares are skipped")
	c.run.register(cmd)
	return cmd
}

func (c *optCommand) execute(cmd *cobra.Command, paths []string) (err error) {
	if c.opt == "" {
		c.optimizer.Opt, err = tool.FindLLVM("opt")
	} else {
		c.optimizer.Opt, err = tool.At(c.opt)
	}
	if err != nil {
		return fmt.Errorf("--opt: %w", err)
	}
	plan := batch.Plan{NoPairs: "no pair found: opt changed no function with floating-point code (--all takes the others)"}
	if c.baseline != "" {
		if c.optimizer.Baseline, err = tool.At(c.baseline); err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		plan.NoPairs, plan.MayBeEmpty = "nothing to check: the patch makes no rewrite that differs from the baseline's", true
	}
	c.optimizer.Only = c.run.filter()
	if err := c.run.input.loadEach(&plan, c.run.input.paths(cmd, paths), c.optimizer.Pairs); err != nil {
		return err
	}
	return c.run.verifySuite(cmd, plan)
}
