// Package opt runs opt on a test, and pairs each function with what became of it.
package opt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
)

// An Optimizer says which opt is run, and which functions count.
type Optimizer struct {
	Opt tool.Tool
	// Baseline, if not "", is an unpatched opt. A function that both treat alike is left out.
	Baseline tool.Tool
	// Pipeline, if not "", replaces the RUN lines.
	Pipeline string
	Only     pairs.Filter
	// All keeps functions without floating-point code; Unchanged keeps those that opt left alone.
	All, Unchanged bool
}

// Pairs returns the pairs of a test, for each of its RUN lines.
func (o Optimizer) Pairs(ctx context.Context, file files.File) pairs.Set {
	var set pairs.Set
	runs := o.Runs(&set, file)
	for _, run := range runs {
		var found pairs.Set
		if err := o.follow(ctx, &found, file, run); err != nil {
			found.Errors = append(found.Errors, fmt.Errorf("%s:%d: %w", file.Name, max(run.Line, 1), err))
		}
		if len(runs) > 1 {
			for i := range found.Pairs {
				found.Pairs[i].Variant = fmt.Sprint("RUN line ", run.Line)
			}
		}
		set.Merge(found)
	}
	set.Assume(file)
	set.Tidy()
	return set
}

// Runs returns the distinct ways in which the file goes through opt.
func (o Optimizer) Runs(set *pairs.Set, file files.File) []lit.Run {
	if file.Compiled {
		o.Pipeline = cmp.Or(o.Pipeline, "O2")
	}
	if o.Pipeline != "" {
		return []lit.Run{{Stages: [][]string{{"-passes=" + expandLevel(o.Pipeline)}}}}
	}
	var runs []lit.Run
	for _, run := range lit.Runs(file.Text) {
		repeats := func(earlier lit.Run) bool { return slices.EqualFunc(earlier.Stages, run.Stages, slices.Equal) }
		switch {
		case run.Err != nil:
			set.Warn("%s:%d: RUN line skipped: %v", file.Name, run.Line, run.Err)
		case run.Stages != nil && !slices.ContainsFunc(runs, repeats):
			runs = append(runs, run)
		}
	}
	if len(runs) == 0 {
		set.Warn("%s: skipped, as no RUN line runs opt on it; --passes names a pipeline", file.Name)
	}
	return runs
}

// expandLevel reads alive-tv's short names of the standard pipelines.
func expandLevel(pipeline string) string {
	if len(pipeline) == 2 && pipeline[0] == 'O' && strings.Contains("0123sz", pipeline[1:]) {
		return "default<" + pipeline + ">"
	}
	return pipeline
}

// follow adds the pairs of one RUN line.
func (o Optimizer) follow(ctx context.Context, set *pairs.Set, file files.File, run lit.Run) error {
	parsed := set.Parse(file, o.Only.Takes)
	if parsed == nil {
		return nil
	}
	src := parsed.Module
	if err := run.Configure(src); err != nil {
		return err
	}
	tgt, err := o.optimize(ctx, o.Opt, file, run)
	if err != nil {
		return err
	}
	settleTarget(src, tgt, run)
	constants := unwritten(src, tgt)
	markConstant(src, constants)
	var baseline *ir.Module
	if o.Baseline != "" {
		if baseline, err = o.optimize(ctx, o.Baseline, file, run); err != nil {
			set.Warn("%s: checked in full, as the baseline cannot run it: %v", file.Name, err)
		}
	}
	renumbered := unnamedSymbols(src) != unnamedSymbols(tgt)
	for _, f := range pairs.Definitions(src) {
		if file.Compiled && pairs.IsDiscardable(f) && len(o.Only) == 0 {
			continue // a static or inline function, which its callers' proofs cover
		}
		if pair, ok := o.pair(set, f, tgt, baseline, file.Compiled); ok {
			if flag := run.LateFlag(); flag != "" {
				set.Pairs = append(set.Pairs, pairs.Unpaired(f, flag+" changes what the module means after the first opt has run"))
				continue
			}
			if renumbered && pairs.Unnamed(f) != "" {
				set.Pairs = append(set.Pairs, pairs.Unpaired(f, "opt may have given "+pairs.Unnamed(f)+" another number; give it a name"))
				continue
			}
			pair.Options = append(run.Options(), file.Options...)
			if pair.Pass = solePass(run); pair.Pass == "" {
				pair.History = func(ctx context.Context) ([]pairs.Version, error) { return o.history(ctx, run, pair, constants) }
			}
			set.Pairs = append(set.Pairs, pair)
		}
	}
	return nil
}

func unnamedSymbols(m *ir.Module) (n int) {
	for m.Has(strconv.Itoa(n)) {
		n++
	}
	return n
}

// pair reports whether a function is to be checked. With withCallees, their code counts as its own.
func (o Optimizer) pair(set *pairs.Set, f *ir.Function, tgt, baseline *ir.Module, withCallees bool) (pair pairs.Pair, ok bool) {
	usesFloats := func(f *ir.Function) bool {
		if f == nil || !withCallees {
			return f != nil && pairs.UsesFloats(f)
		}
		callees, _ := f.Dependencies()
		return slices.ContainsFunc(append(callees, f), pairs.UsesFloats)
	}
	after := pairs.Definition(tgt, f.Name)
	var unpatched *ir.Function
	if baseline != nil {
		unpatched = pairs.Definition(baseline, f.Name)
	}
	switch {
	case !o.Only.Takes(f.Name):
		return pair, false
	case after != nil && (f.Err != nil || after.Err != nil):
		return pairs.Of(f, after), true
	case !o.All && !usesFloats(f) && !usesFloats(after):
		return pair, false
	case after == nil && baseline != nil && unpatched == nil:
		return pair, false
	case after == nil && pairs.IsDiscardable(f):
		if len(o.Only) > 0 { // otherwise its callers' proofs cover it
			set.Warn("%s:%d: opt removed @%s, which is checked only as part of its callers", f.Module.File, f.Pos.Line, f.Name)
		}
		return pair, false
	case after == nil:
		return pairs.Unpaired(f, "@"+f.Name+" has no partner: opt removed it"), true
	}
	pair = pairs.OfPass(f, after)
	if unpatched != nil && unpatched.Err == nil {
		pair.Baseline = unpatched
	}
	asBaseline := pair.Baseline != nil && !changed(unpatched, after, withCallees)
	return pair, !asBaseline && (o.Unchanged || changed(f, after, withCallees))
}

func changed(before, after *ir.Function, withCallees bool) bool {
	return pairs.Changed(before, after) || withCallees && pairs.Context(before) != pairs.Context(after)
}

func (o Optimizer) optimize(ctx context.Context, opt tool.Tool, file files.File, run lit.Run) (*ir.Module, error) {
	out, err := RunStages(ctx, opt, file.Text, run)
	if err != nil {
		return nil, err
	}
	parsed, err := ir.ParseOnly(file.Name+" after opt", out.Stdout, o.Only.Takes)
	if err != nil {
		return nil, err
	}
	if file.Compiled {
		parsed.Module.UseOrigins()
	}
	return parsed.Module, nil
}

// RunStages returns the last opt's IR, and what all of them wrote to standard error.
func RunStages(ctx context.Context, opt tool.Tool, text string, run lit.Run, extra ...string) (tool.Output, error) {
	all := tool.Output{Stdout: text}
	for _, flags := range run.Stages {
		out, err := opt.Run(ctx, all.Stdout, slices.Concat([]string{"-S"}, flags, extra)...)
		if err != nil {
			return all, err
		}
		all = tool.Output{Stdout: out.Stdout, Stderr: all.Stderr + out.Stderr}
	}
	return all, nil
}
