package pipeline

import (
	"regexp"
	"sync"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// A Trace tells how far a pipeline was proved.
type Trace struct {
	// Steps counts the passes that changed the function or its callees. Proved counts those that
	// hold with no bound on loops.
	Steps, Proved int
	// Stops are the steps that were tried and not proved, in order.
	Stops []Stop
}

// A Stop is a step that is refuted, undecided, or proved only up to a bound.
type Stop struct {
	// Number counts from 1.
	Number int
	Pass   string
	// Result is about this step alone: its Source and Target are the function before and after.
	Result verdict.Result
	// Removed and Added are the instructions that the pass changed, in the function and its callees.
	Removed, Added []*ir.Instr
}

// AtFault returns the first step that is refuted, or nil.
func (t *Trace) AtFault() *Stop {
	for i := range t.Stops {
		if t.Stops[i].Result.Verdict == verdict.Invalid {
			return &t.Stops[i]
		}
	}
	return nil
}

func traceOf(steps []*step) *Trace {
	t := &Trace{}
	for _, s := range steps {
		switch {
		case s.settled():
			t.Proved += len(s.versions)
		case s.had > 0:
			before, after := instructions(s.before), instructions(s.after())
			t.Stops = append(t.Stops, Stop{t.Steps + 1, s.name(), s.Result, without(before, after), without(after, before)})
		}
		t.Steps += len(s.versions)
	}
	return t
}

func instructions(f *ir.Function) (list []*ir.Instr) {
	callees, _ := f.Dependencies()
	for _, g := range append([]*ir.Function{f}, callees...) {
		for in := range g.Instructions() {
			list = append(list, in)
		}
	}
	return list
}

var numberedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\d+`) })

// without returns the instructions that others has no copy of. Numbers as names do not count,
// since any change shifts them.
func without(list, others []*ir.Instr) (rest []*ir.Instr) {
	shape := func(in *ir.Instr) string { return numberedName().ReplaceAllString(in.String(), "%") }
	copies := make(map[string]int)
	for _, in := range others {
		copies[shape(in)]++
	}
	for _, in := range list {
		key := shape(in)
		if copies[key]--; copies[key] < 0 {
			rest = append(rest, in)
		}
	}
	return rest
}
