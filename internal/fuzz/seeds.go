package fuzz

import (
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/lit"
	"fpverify/internal/input/opt"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// maxInstructions keeps out the functions in which one mutation seldom meets a fold.
const maxInstructions = 100

// A Test is a file's functions under one of its RUN lines.
type Test struct {
	run   lit.Run
	seeds []mutant
}

// An Origin is the function of a test that a mutant comes from.
type Origin struct {
	File, Function string
	Line           int
}

// A mutant is a function for opt. A seed is one without mutations.
type mutant struct {
	function  *ir.Function
	origin    Origin
	mutations []string
}

// Read returns the tests of a file, without the functions that stand alike in its older version.
// Its errors and warnings go into the set.
func Read(o opt.Optimizer, set *pairs.Set, file, older files.File) (tests []*Test) {
	parsed := set.Parse(file, o.Only.Takes)
	if parsed == nil {
		return nil
	}
	var seeds []mutant
	isOld := oldIn(older, file)
	for _, f := range pairs.Definitions(parsed.Module) {
		switch {
		case !o.Only.Takes(f.Name) || f.Err == nil && (!o.All && !pairs.UsesFloats(f) || isOld(f)):
		case f.Err != nil:
			set.Warn("%s", pairs.Brief(f.Err))
		case f.Locals-len(f.Params) > maxInstructions:
			set.Warn("%s:%d: @%s is not mutated, as it has over %d instructions", file.Name, f.Pos.Line, f.Name, maxInstructions)
		default:
			g := f.Clone()
			g.Name, g.Linkage = "mutant", "" // opt may remove an internal function
			edit.Rename(g)
			seeds = append(seeds, mutant{function: g, origin: Origin{file.Name, f.Name, f.Pos.Line}})
		}
	}
	if seeds == nil {
		return nil
	}
	for _, run := range o.Runs(set, file) {
		tests = append(tests, &Test{run, seeds})
	}
	return tests
}

// oldIn returns a test for the functions that a patch has left alone, CHECK lines included.
func oldIn(older, file files.File) func(*ir.Function) bool {
	parsed, err := ir.Parse(older.Name, older.Text)
	if err != nil || older.Text == "" {
		return func(*ir.Function) bool { return false }
	}
	was, is := writtenBodies(older.Text), writtenBodies(file.Text)
	return func(f *ir.Function) bool {
		old := pairs.Definition(parsed.Module, f.Name)
		return old != nil && old.Standalone() == f.Standalone() && was(old) == is(f)
	}
}

// writtenBodies returns what a text has on the lines of each function, and in the comments above it.
func writtenBodies(text string) func(*ir.Function) string {
	lines := strings.Split(text, "\n")
	return func(f *ir.Function) string {
		first, last := f.Pos.Line-1, f.Pos.Line-1
		for first > 0 && strings.HasPrefix(lines[first-1], ";") {
			first--
		}
		for last < len(lines)-1 && !strings.HasPrefix(lines[last], "}") {
			last++
		}
		return strings.Join(lines[first:last+1], "\n")
	}
}

// Has reports whether the test gives the function of that name to be mutated.
func (t *Test) Has(name string) bool {
	return slices.ContainsFunc(t.seeds, func(seed mutant) bool { return seed.origin.Function == name })
}
