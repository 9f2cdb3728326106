package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/input/filecheck"
	"fpverify/internal/input/files"
	"fpverify/internal/input/git"
	"fpverify/internal/input/pairs"
)

const checksHelp = `Rebuild each target from the CHECK lines that update_test_checks.py wrote, and
verify every changed function with floating-point code. This needs no LLVM.
A folder stands for the .ll files below it. Hand-written checks that do not show
the whole function are reported as unsupported.`

const checksExample = `  fpverify checks llvm/test/Transforms/InstCombine/fmul.ll
  fpverify checks --since origin/main... llvm/test/Transforms
  fpverify checks --since HEAD~1 --format markdown`

// checksCommand verifies what the CHECK lines of tests claim.
type checksCommand struct {
	run    runFlags
	reader filecheck.Reader
	since  string
}

func newChecksCommand() *cobra.Command {
	c := &checksCommand{}
	cmd := &cobra.Command{
		Use:               "checks [flags] {TEST.ll | FOLDER}...",
		Short:             "Verify the targets that tests' CHECK lines show",
		Long:              checksHelp,
		Example:           checksExample,
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.since, "since", "", "keep the functions touched since a git `revision`, or in A..B or A...B")
	flags.BoolVar(&c.reader.All, "all", false, "also verify functions without floating-point code")
	c.run.register(cmd)
	return cmd
}

func (c *checksCommand) execute(cmd *cobra.Command, paths []string) (err error) {
	c.reader.Only = c.run.filter()
	plan := batch.Plan{NoPairs: "no pair found: the CHECK lines change no function with floating-point code (--all takes the others)"}
	switch {
	case c.since != "":
		plan.NoPairs, plan.MayBeEmpty = "nothing to check: no rewrite of floating-point code was touched since "+c.since, true
		err = c.loadChanged(cmd.Context(), &plan, paths)
	case len(paths) == 0:
		err = errors.New("no input: give tests, folders or --since")
	default:
		err = c.run.input.loadEach(&plan, paths, func(_ context.Context, file files.File) pairs.Set { return c.reader.Pairs(file) })
	}
	if err != nil {
		return err
	}
	return c.run.verifySuite(cmd, plan)
}

func (c *checksCommand) loadChanged(ctx context.Context, plan *batch.Plan, paths []string) error {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		changes, err := git.Changes(ctx, c.since, path)
		if err != nil {
			return err
		}
		for _, change := range changes {
			plan.Paths = append(plan.Paths, change.Path)
			plan.Inputs = append(plan.Inputs, func(ctx context.Context) pairs.Set {
				before, after, err := change.Versions(ctx)
				if err != nil {
					return pairs.Failed(err)
				}
				return c.reader.Touched(before, after)
			})
		}
	}
	return nil
}
