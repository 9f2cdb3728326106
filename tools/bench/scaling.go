//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// generator writes one side of a module of correct rewrites, and returns how many pairs it has.
// No two parts of a module are alike, so that a cache cannot hide growth.
type generator func(emit func(format string, args ...any), size int, target bool) int

// longFunction commutes each operation of a chain.
func longFunction(emit func(string, ...any), instructions int, target bool) int {
	emit("define double @f(double %%v0, double %%y) {")
	for i := range instructions {
		a, b := fmt.Sprintf("%%v%d", i), []string{"%y", fmt.Sprintf("%d.5", i)}[i%2]
		if target {
			a, b = b, a
		}
		emit("  %%v%d = %s double %s, %s", i+1, []string{"fadd", "fmul"}[i%2], a, b)
	}
	emit("  ret double %%v%d\n}", instructions)
	return 1
}

// manyFunctions turns (x - c) / 2 into (x + -c) * 0.5.
func manyFunctions(emit func(string, ...any), functions int, target bool) int {
	body := "  %%d = fsub double %%x, %d.5\n  %%r = fdiv double %%d, 2.0"
	if target {
		body = "  %%d = fadd double %%x, -%d.5\n  %%r = fmul double %%d, 0.5"
	}
	for i := range functions {
		emit("define double @f%d(double %%x) {\n"+body+"\n  ret double %%r\n}", i, i)
	}
	return functions
}

// wideVector turns a division of each lane by its own power of two into a product.
func wideVector(emit func(string, ...any), lanes int, target bool) int {
	operation, sign := "fdiv", 1
	if target {
		operation, sign = "fmul", -1
	}
	powers := make([]string, lanes)
	for i := range powers {
		powers[i] = fmt.Sprintf("double 0x%016X", math.Float64bits(math.Ldexp(1, sign*(i+1))))
	}
	emit("define %[1]s @f(%[1]s %%x) {\n  %%r = %[2]s %[1]s %%x, <%[3]s>\n  ret %[1]s %%r\n}",
		fmt.Sprintf("<%d x double>", lanes), operation, strings.Join(powers, ", "))
	return 1
}

type load struct{ size, jobs int }

func measureScaling(ctx context.Context, path string, stdout io.Writer) error {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	rows := []string{"\tTime\tRatio\tPeak memory\tRatio"}
	for _, step := range []struct {
		name     string
		generate generator
		from, to load
	}{
		{"100 → 1,000 instructions", longFunction, load{100, 1}, load{1000, 1}},
		{"1,000 → 10,000 functions", manyFunctions, load{1000, 1}, load{10_000, 1}},
		{"8 → 80 lanes", wideVector, load{8, 1}, load{80, 1}},
		{"2 → 1 jobs, 10,000 functions", manyFunctions, load{10_000, 2}, load{10_000, 1}},
	} {
		var results [2]result
		for i, l := range []load{step.from, step.to} {
			if results[i], err = measureLoad(ctx, path, folder, step.generate, l); err != nil {
				return fmt.Errorf("%s: %w", step.name, err)
			}
		}
		from, to := results[0], results[1]
		rows = append(rows, fmt.Sprintf("%s\t%s → %s\t%s\t%s → %s\t%s", step.name,
			brief(from.total), brief(to.total), ratio(to.total, from.total), megabytes(from.peak), megabytes(to.peak), ratio(to.peak, from.peak)))
	}
	_, err = io.WriteString(stdout, aligned(rows))
	return err
}

// measureLoad returns the quickest of a few runs, each of which must prove every pair.
func measureLoad(ctx context.Context, path, folder string, generate generator, l load) (best result, err error) {
	m := module{files: []string{filepath.Join(folder, "src.ll"), filepath.Join(folder, "tgt.ll")}}
	var pairs int
	for i, file := range m.files {
		if pairs, err = generate.write(file, l.size, i == 1); err != nil {
			return best, err
		}
	}
	for range 3 {
		r, err := fpverify{path: path, limit: time.Minute, jobs: l.jobs}.check(ctx, m)
		if err != nil {
			return best, err
		}
		proved := 0
		for _, o := range r.outcomes {
			if o.verdict == "valid" {
				proved++
			}
		}
		if proved != pairs || len(r.faults) > 0 {
			return best, fmt.Errorf("at size %d, fpverify proved %d of %d pairs %v", l.size, proved, pairs, r.faults)
		}
		if best.total == 0 || r.total < best.total {
			best = result{total: r.total, peak: r.peak}
		}
	}
	return best, nil
}

func (generate generator) write(path string, size int, target bool) (pairs int, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	w := bufio.NewWriter(file) // it keeps its first error for Flush
	pairs = generate(func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }, size, target)
	return pairs, errors.Join(w.Flush(), file.Close())
}
