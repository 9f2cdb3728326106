package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/input/files"
	"fpverify/internal/input/opt"
	"fpverify/internal/input/pairs"
	"fpverify/internal/system/tool"
)

const rootHelp = `fpverify proves that a floating-point rewrite of LLVM IR is correct, or shows the
input that breaks it.

Two files are paired by function name. In one file, @src pairs with @tgt, @src2
with @tgt2, and so on; Alive2's "define … => define …" is read too. A file may be
IR, bitcode, Markdown with fenced IR, or C or C++, which clang compiles with the
flags after "--". "-" is standard input.

Exit status: 0 all proved, 1 some invalid, 2 bad usage or input, 3 some undecided.
alive-tv's flags, such as -smt-to and -src-unroll, are taken with one dash or two.`

const rootExample = `  fpverify pair.ll
  fpverify before.ll after.ll --func fold_fneg
  fpverify --nan=all --json pair.ll
  fpverify scalar.c simd.c -- -mavx2
  fpverify opt llvm/test/Transforms/InstCombine/fmul.ll --opt build/bin/opt
  fpverify checks --since main llvm/test/Transforms`

// rootCommand verifies pairs that people wrote.
type rootCommand struct {
	run      runFlags
	matcher  pairs.Matcher
	pipeline string
}

func newRootCommand(asAlive bool) *cobra.Command {
	c := &rootCommand{run: runFlags{asAlive: asAlive}}
	cmd := &cobra.Command{
		Use:               "fpverify [flags] {PAIR.ll | SRC.ll TGT.ll} [-- CLANG-FLAG...]",
		Long:              rootHelp,
		Example:           rootExample,
		Version:           version,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	cmd.SetFlagErrorFunc(explainFlagError)
	c.run.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.matcher.SourceStem, "src-fn", "", "the source's `name`, in place of src")
	flags.StringVar(&c.matcher.TargetStem, "tgt-fn", "", "the target's `name`, in place of tgt")
	flags.StringVar(&c.pipeline, "passes", "", "run this `pipeline` on a single file that has no pairs")
	cmd.AddCommand(
		newOptCommand(),
		newChecksCommand(),
		newFuzzCommand(),
		newClassesCommand(),
		newEvalCommand(),
		newExplainCommand(),
		newServeCommand(),
		newSiteCommand(),
	)
	return cmd
}

func (c *rootCommand) execute(cmd *cobra.Command, paths []string) error {
	switch paths = c.run.input.paths(cmd, paths); {
	case len(paths) == 0 && isTerminal(os.Stdin):
		return errors.New("no input: give a file or two, or see `fpverify --help`")
	case len(paths) == 0:
		paths = []string{files.Stdin}
	case len(paths) > 2:
		return fmt.Errorf("got %d files, but a run takes one or two; for a test suite, see `fpverify opt --help`", len(paths))
	case len(paths) == 2 && c.pipeline != "":
		return errors.New("--passes takes a single file")
	case len(paths) == 2 && paths[0] == files.Stdin && paths[1] == files.Stdin:
		return errors.New("only one of the files can be standard input")
	}
	c.matcher.Only = c.run.filter()
	if c.run.asAlive && len(paths) == 1 {
		c.pipeline = cmp.Or(c.pipeline, "O2")
	}
	c.run.report.TwoFiles = len(paths) == 2
	return c.run.verify(cmd, batch.Plan{
		Paths: paths, MayBeEmpty: c.run.asAlive,
		Inputs: []batch.Loader{func(ctx context.Context) pairs.Set { return c.load(ctx, paths) }},
		NoPairs: "no pair found: name the functions @src and @tgt, give two files, " +
			"or use `fpverify opt` or `fpverify checks` on a test of LLVM",
	})
}

func (c *rootCommand) load(ctx context.Context, paths []string) pairs.Set {
	texts := make([]files.File, len(paths))
	for i, path := range paths {
		var err error
		if texts[i], err = c.run.input.Read(ctx, path); err != nil {
			return pairs.Failed(err)
		}
	}
	if len(texts) == 2 {
		return c.paired(c.matcher.InFiles(texts[0], texts[1]))
	}
	matcher := c.matcher
	if c.run.asAlive {
		matcher.Only = nil // alive-tv ignores -func for the pairs of one file
	}
	set := c.paired(matcher.InFile(texts[0]))
	if len(set.Pairs) > 0 || len(set.Errors) > 0 || c.pipeline == "" {
		return set
	}
	program, err := tool.FindLLVM("opt")
	if err != nil {
		return pairs.Failed(err)
	}
	optimizer := opt.Optimizer{Opt: program, Pipeline: c.pipeline, Only: c.matcher.Only, All: true, Unchanged: true}
	return optimizer.Pairs(ctx, texts[0])
}

// paired drops the functions without a partner where alive-tv would pass over them.
func (c *rootCommand) paired(set pairs.Set) pairs.Set {
	if c.run.asAlive {
		set.Pairs = slices.DeleteFunc(set.Pairs, func(pair pairs.Pair) bool {
			if pair.Partnerless {
				set.Warn("%s:%d: %s", pair.File, pair.Line, pair.Problem)
			}
			return pair.Partnerless
		})
	}
	return set
}
