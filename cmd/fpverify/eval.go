package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

const evalHelp = `eval runs a function on the given arguments, and shows every value that each
instruction can take, each NaN with the rules that allow it.

An argument is a constant as for "fpverify explain", poison or undef; a pointer is null
or any. Without --func, all functions of the file are run, provided that they take the
same types. Both sides of Alive2's "define … => define …" are run.

Exit status: 0 done, 2 bad usage or input, 3 not modelled or out of time.`

const evalExample = `  fpverify eval pair.ll 0x7f808000 1.0
  fpverify eval test.ll --func fold_fneg --nan=x86 -- -0.0 '<float 1.0, float poison>'`

type evalCommand struct {
	opts           verdict.Options
	name, denormal string
	vscale         int
	input          inputFlags
	target         lit.Run
}

func newEvalCommand() *cobra.Command {
	c := &evalCommand{opts: verdict.Options{Timeout: verdict.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:               "eval FILE [flags] [--] ARGUMENT…",
		Short:             "Run a function, and show every value that each instruction can take",
		Long:              evalHelp,
		Example:           evalExample,
		Annotations:       map[string]string{takesConstants: "yes"},
		ValidArgsFunction: completeIRFiles,
		RunE:              c.execute,
	}
	cmd.Flags().StringVar(&c.name, "func", "", "run only the function of this `name`")
	addRunFlags(cmd, &c.opts, &c.denormal)
	cmd.Flags().Var(count(1, 1, maxVscale, func(n int) { c.vscale = n }), "vscale", "the vscale of scalable vectors")
	cmd.Flags().Var(positiveDuration(&c.opts.Timeout), "timeout", "time limit for each function")
	c.input.register(cmd)
	for _, name := range lit.TargetFlags {
		cmd.Flags().Var(&parsedFlag{"", "string", func(value string) error {
			c.target.Stages = append(c.target.Stages, []string{"-" + name + "=" + value})
			return nil
		}}, name, "as opt's flag of this name")
	}
	return cmd
}

func (c *evalCommand) execute(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("give a file, and then the function's arguments")
	case c.opts.AllNaNModels:
		return errors.New("a run follows one NaN model; `fpverify explain` compares them")
	}
	functions, err := c.load(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	status := exitProved
	for i, f := range functions {
		opts := c.opts
		least, _ := semantics.VscaleRange(f)
		if opts.Inputs, err = explain.Arguments(f, cmp.Or(c.vscale, least), args[1:]); err != nil {
			return err
		}
		if err := c.target.Configure(f.Module); err != nil {
			return err
		}
		explain.SetDenormalMode(f.Module, c.denormal)
		lines, err := explain.Run(cmd.Context(), f, c.vscale, opts)
		if err != nil {
			status, lines = exitUndecided, []string{"Cannot be run: " + err.Error()}
		}
		heading := []string{"", fmt.Sprintf("%s:%d: @%s", f.Module.File, f.Pos.Line, f.Name)}
		if i == 0 {
			heading = heading[1:]
		}
		if err := printLines(cmd, append(heading, lines...)); err != nil {
			return err
		}
	}
	return status
}

// load returns the functions to run.
func (c *evalCommand) load(ctx context.Context, path string) ([]*ir.Function, error) {
	file, err := c.input.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	wanted := func(name string) bool { return c.name == "" || pairs.Filter{c.name, ir.ParseName(c.name)}.Takes(name) }
	parsed, err := ir.ParseOnly(file.Name, file.Text, wanted)
	if err != nil {
		return nil, err
	}
	if file.Compiled {
		parsed.Module.UseOrigins()
	}
	all := pairs.Definitions(parsed.Module)
	if parsed.Target != nil {
		all = append(all, pairs.Definitions(parsed.Target)...)
		slices.SortStableFunc(all, func(f, g *ir.Function) int { return f.Pos.Line - g.Pos.Line })
		all = slices.CompactFunc(all, func(f, g *ir.Function) bool { return f.Pos == g.Pos })
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(f *ir.Function) bool { return !wanted(f.Name) })
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("%s defines no function", file.Name)
	case len(chosen) == 0:
		return nil, fmt.Errorf("%s does not define %s, but %s", file.Name, c.name, someNames(all))
	}
	for _, f := range chosen {
		if f.Err != nil {
			return nil, f.Err
		}
		if !slices.EqualFunc(f.Params, chosen[0].Params, func(p, q *ir.Param) bool { return p.Type.Equal(q.Type) }) {
			return nil, fmt.Errorf("the functions of %s take different arguments: pick one of %s with --func", file.Name, someNames(all))
		}
	}
	return chosen, nil
}

func someNames(functions []*ir.Function) string {
	const most = 8
	var names []string
	for _, f := range functions[:min(len(functions), most)] {
		names = append(names, "@"+f.Name)
	}
	if len(functions) > most {
		names = append(names, "…")
	}
	return strings.Join(slices.Compact(names), ", ")
}
