package fuzz

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fpverify/internal/advice/reproduce"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
	"fpverify/internal/system/tool"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// Explain returns the report on a cause. It works after ctx has ended too, but then runs no lli.
func (c Campaign) Explain(ctx context.Context, cause *Cause) (*report.Entry, report.Finding) {
	t := cause.example
	entry := &report.Entry{Result: t.result, Pair: pairs.Pair{
		Name: t.origin.Function, File: t.origin.File, Line: t.origin.Line, Variant: "mutant", Derived: true, Source: t.source, Target: t.target,
	}}
	finding := report.Finding{
		Cause: cause.Name, Mutants: cause.Mutants, InTest: cause.InTest, Mutations: t.mutations, Switches: t.switches,
		Baseline: t.baseline, IR: edit.Text(t.source), Command: t.command(string(c.Optimizer.Opt), "mutant.ll"),
	}
	finding.Test = "; RUN: " + t.command("opt", "%s") + "\n; " + display.Line(cause.Name) + "\n\n" + finding.IR
	if t.fault == "" {
		finding.Shown, finding.LLI = c.runLLI(ctx, &entry.Result)
	}
	entry.Sections = []report.Section{finding.Section()}
	return entry, finding
}

// command spells the runs of opt that lead to the failure.
func (t trial) command(opt, file string) string {
	stages := make([]string, len(t.stages))
	for i, flags := range t.stages {
		stages[i] = display.Command(slices.Concat([]string{opt, "-S"}, flags)...)
	}
	stages[0] += " " + file
	return strings.Join(stages, " | ")
}

// runLLI runs both sides on the counterexample, and says what came of that.
func (c Campaign) runLLI(ctx context.Context, r *verdict.Result) (shown bool, remark string) {
	if ctx.Err() != nil {
		return false, "not run, as the search was interrupted"
	}
	opts := c.Verify
	opts.Effort = smt.Quick
	test, err := reproduce.Of(ctx, r, nil, opts)
	switch {
	case err != nil:
		return false, "not run: " + pairs.Brief(err)
	case test.Obstacle != "" && (r.Kind != verdict.KindValue || !strings.Contains(test.Text, "@main(")):
		return false, "cannot show it: " + test.Obstacle
	case !computesOnly(r.Source) || !computesOnly(r.Target):
		return false, "not run, as the test calls other code or uses memory"
	case r.Source.Module.Layout.BigEndian:
		return false, "not run, as the test is for a big-endian target"
	}
	lli, err := lliBeside(c.Optimizer.Opt)
	if err != nil {
		return false, "not run: " + err.Error()
	}
	_, err = lli.Run(ctx, targetLines.ReplaceAllString(test.Text, ""), "-O0")
	exit, ended := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil && test.Obstacle != "":
		return false, "does not show it: " + test.Obstacle
	case err == nil:
		return false, "does not show it: both sides give the same bits on this machine"
	case ended && exit.ExitCode() == 1 && err.Error() == pairs.Brief(err): // with no complaint
		return true, "shows it: the sides give different bits"
	}
	return false, fmt.Sprint("cannot run it: ", pairs.Brief(err))
}

// targetLines would make lli run another machine's code.
var targetLines = regexp.MustCompile(`(?m)^target (triple|datalayout) = .*$`)

// computesOnly reports whether a function is harmless to run, though it comes from a test under review.
func computesOnly(f *ir.Function) bool {
	for in := range f.Instructions() {
		usesPointer := slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Type.Scalar().Kind == ir.PointerType })
		if usesPointer || in.Call != nil && edit.Intrinsic(in) == "" && semantics.MathFunction(in) == "" {
			return false
		}
	}
	return true
}

// lliBeside prefers the lli of opt's own build or release.
func lliBeside(opt tool.Tool) (tool.Tool, error) {
	dir, name := filepath.Split(string(opt))
	if release, ok := strings.CutPrefix(name, "opt"); ok {
		if lli, err := tool.At(dir + "lli" + release); err == nil {
			return lli, nil
		}
	}
	return tool.FindLLVM("lli")
}
