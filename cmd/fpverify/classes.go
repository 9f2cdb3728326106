package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"fpverify/internal/advice"
	"fpverify/internal/batch"
	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
)

const classesHelp = `Print the strongest nofpclass that is true of each function's result, with a
witness for every class that can occur. A nofpclass on the return value is marked
as wrong, exact, or weaker than it could be.

Exit status: 0 all decided, 1 some attribute is wrong, 2 bad usage or input,
3 some class is undecided.`

const classesExample = `  fpverify classes f.ll --func fraction
  opt -passes=attributor -S test.ll | fpverify classes --quiet -`

// classesCommand infers nofpclass. Of the run's flags, it takes those that need no pair.
type classesCommand struct{ run runFlags }

func newClassesCommand() *cobra.Command {
	c := &classesCommand{}
	cmd := &cobra.Command{
		Use:               "classes [flags] {FILE.ll | FOLDER}...",
		Short:             "Find the strongest true nofpclass of each result",
		Long:              classesHelp,
		Example:           classesExample,
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.run.funcs, "func", nil, "look only at the function of this `name`; may be repeated")
	c.run.input.register(cmd)
	c.run.proof.register(cmd)
	flags.Lookup("timeout").Usage = "time limit for each class of each result"
	flags.BoolVar(&c.run.json, "json", false, "print one JSON object for each function")
	flags.BoolVarP(&c.run.report.Quiet, "quiet", "q", false, "print no witnesses")
	c.run.registerColor(cmd)
	return cmd
}

func (c *classesCommand) execute(cmd *cobra.Command, paths []string) error {
	if paths = c.run.input.paths(cmd, paths); len(paths) == 0 {
		return errors.New("no input: give files, folders, or - for standard input")
	}
	opts, stop, err := c.run.proof.start(cmd.Context())
	if err != nil {
		return err
	}
	defer stop()
	var totals batch.Totals
	var functions []*ir.Function
	functions, totals.Errors = c.load(cmd.Context(), paths)
	for _, err := range totals.Errors {
		complain(os.Stderr, err.Error())
	}
	var gap string
	for answer := range batch.Classify(cmd.Context(), functions, c.run.proof.jobs, opts) {
		if answer.Judgement == advice.Wrong {
			totals.Invalid++
		} else if !answer.Decided() {
			totals.Unknown++
		}
		if err := c.print(&answer, gap); err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		gap = "\n"
	}
	return statusOf(totals)
}

func (c *classesCommand) print(answer *advice.Classes, gap string) error {
	if !c.run.json {
		_, err := fmt.Printf("%s%s", gap, report.ClassesText(answer, c.run.reportOptions()))
		return err
	}
	line, err := report.ClassesJSON(answer)
	if err == nil {
		_, err = fmt.Printf("%s\n", line)
	}
	return err
}

// load returns the wanted definitions of all files that can be read, and the errors of the rest.
func (c *classesCommand) load(ctx context.Context, paths []string) (functions []*ir.Function, faults []error) {
	paths, err := files.Expand(paths)
	if err != nil {
		return nil, []error{err}
	}
	var set pairs.Set
	only := c.run.filter()
	for _, path := range paths {
		if file, err := c.run.input.Read(ctx, path); err != nil {
			set.Errors = append(set.Errors, err)
		} else if parsed := set.Parse(file, only.Takes); parsed != nil {
			functions = append(functions, pairs.Definitions(parsed.Module)...)
			if parsed.Target != nil {
				functions = append(functions, slices.DeleteFunc(pairs.Definitions(parsed.Target), func(f *ir.Function) bool {
					return f.Pos == parsed.Module.Function(f.Name).Pos // a helper, which both sides have
				})...)
			}
		}
	}
	functions = slices.DeleteFunc(functions, func(f *ir.Function) bool { return !only.Takes(f.Name) })
	if len(set.Errors) > 0 {
		return functions, set.Errors
	}
	for _, name := range only {
		if !slices.ContainsFunc(functions, func(f *ir.Function) bool { return pairs.Filter{name}.Takes(f.Name) }) {
			faults = append(faults, fmt.Errorf("--func: no function @%s is defined", name))
		}
	}
	if len(functions) == 0 && faults == nil {
		faults = append(faults, errors.New("no function is defined"))
	}
	return functions, faults
}
