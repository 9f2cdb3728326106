// Package native compiles generated programs for this machine, and compares their runs.
// It needs clang-22 and llc-22 on x86-64 Linux.
package native

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fpverify/internal/hunt/generate"
	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
)

//go:embed driver/driver.c
var driver string

const (
	clang = tool.Tool("clang-22")
	llc   = tool.Tool("llc-22")
)

// A Runner keeps the compiled driver in a folder of its own.
type Runner struct{ folder string }

// NewRunner compiles the driver into an existing folder.
func NewRunner(ctx context.Context, folder string) (*Runner, error) {
	_, err := clang.Run(ctx, driver, "-O1", "-frounding-math", "-c", "-x", "c", "-", "-o", filepath.Join(folder, "driver.o"))
	return &Runner{folder}, err
}

// A Pair is a tame program and any function of its type.
type Pair struct{ Source, Target *ir.Function }

// Differences says for each pair how a run of its target differs from its source's, or "".
func (r *Runner) Differences(ctx context.Context, pairs []Pair) ([]string, error) {
	folder, err := os.MkdirTemp(r.folder, "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // the runner's own folder is removed too
	object, program := filepath.Join(folder, "pairs.o"), filepath.Join(folder, "pairs")
	if _, err := llc.Run(ctx, moduleOf(pairs), "-O0", "-filetype=obj", "-o", object); errors.Is(err, tool.ErrFailed) && ctx.Err() == nil {
		return r.inHalves(ctx, pairs)
	} else if err != nil {
		return nil, err
	}
	if _, err := clang.Run(ctx, "", "-no-pie", object, filepath.Join(r.folder, "driver.o"), "-lm", "-o", program); err != nil {
		return nil, err
	}
	output, err := tool.Tool(program).Run(ctx, "")
	lines := strings.Split(output.Stdout, "\n")
	if err != nil && ctx.Err() == nil && len(lines) <= len(pairs) {
		err = fmt.Errorf("%w\n%s", err, pairs[len(lines)-1].Source)
	}
	if err == nil && len(lines) != len(pairs)+1 {
		err = fmt.Errorf("the driver printed %d lines for %d pairs", len(lines)-1, len(pairs))
	}
	return lines[:len(lines)-1], err
}

// inHalves keeps a mutant that llc rejects from costing the others. It counts as not differing.
func (r *Runner) inHalves(ctx context.Context, pairs []Pair) ([]string, error) {
	if len(pairs) == 1 {
		return []string{""}, nil
	}
	first, firstErr := r.Differences(ctx, pairs[:len(pairs)/2])
	second, secondErr := r.Differences(ctx, pairs[len(pairs)/2:])
	return append(first, second...), errors.Join(firstErr, secondErr)
}

// moduleOf leaves out the promises of each function, which a run does not need.
func moduleOf(pairs []Pair) string {
	var text strings.Builder
	text.WriteString(generate.Library())
	names := map[*ir.Function]string{}
	define := func(f *ir.Function) string {
		if names[f] == "" {
			bare := f.Clone()
			bare.Name = fmt.Sprint("f", len(names))
			bare.Attrs, bare.RetAttrs = nil, nil
			for _, param := range bare.Params {
				param.Attrs = nil
			}
			for in := range bare.Instructions() {
				in.Metadata = nil
			}
			names[f] = bare.Name
			text.WriteString(bare.String() + "\n")
		}
		return names[f]
	}
	var rows []string
	for _, p := range pairs {
		element := slices.IndexFunc(generate.Elements, func(e generate.Element) bool { return e.Name == p.Source.Ret.String() })
		rows = append(rows, fmt.Sprintf("{ptr, ptr, i32} {ptr @%s, ptr @%s, i32 %d}", define(p.Source), define(p.Target), element))
	}
	fmt.Fprintf(&text, "@pair_count = constant i32 %d\n@pairs = constant [%[1]d x {ptr, ptr, i32}] [%s]\n", len(rows), strings.Join(rows, ", "))
	return text.String()
}
