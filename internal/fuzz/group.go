package fuzz

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

const seedsInGroup = 48

// A group is the seeds that share a round: they fit in one module, and go through the same passes.
type group struct {
	run   lit.Run
	seeds []mutant
	// shares, the sum of the seeds', set the group's part of all mutants.
	shares int
	// host is the module that gives the target, and declared holds what the seeds call.
	host     *ir.Module
	declared map[string]string

	vetting sync.Once
	// usable holds the seeds that opt reads and does not miscompile, each once for a share, and faulty
	// the others' failures.
	usable []mutant
	donors []*ir.Function
	faulty []trial
	barren atomic.Bool
}

// gather sorts the seeds into groups. Small tests share one, as starting opt costs as much as
// dozens of mutants.
func gather(tests []*Test) (groups []*group) {
	open := map[string][]*group{}
	for _, test := range tests {
		for _, seed := range test.seeds {
			m := seed.function.Module
			key := fmt.Sprintf("%q %q %q", test.run.Stages, m.Triple, m.Layout.Text)
			if loose := seed.function.Clone(); edit.Detach(loose) {
				seed.function = loose
			} else {
				key += fmt.Sprintf("%p", m)
			}
			i := slices.IndexFunc(open[key], func(g *group) bool { return g.takes(seed.function) })
			if i < 0 {
				g := &group{run: test.run, host: m, declared: map[string]string{}}
				i, groups, open[key] = len(open[key]), append(groups, g), append(open[key], g)
			}
			open[key][i].add(seed)
		}
	}
	return groups
}

func (g *group) takes(f *ir.Function) bool {
	if len(g.seeds) == seedsInGroup {
		return false
	}
	for name, text := range declarations(f) {
		if other, ok := g.declared[name]; ok && other != text {
			return false
		}
	}
	return true
}

func (g *group) add(seed mutant) {
	if seed.function.Module == nil {
		seed.function.Module = g.host
	}
	maps.Copy(g.declared, declarations(seed.function))
	g.seeds, g.shares = append(g.seeds, seed), g.shares+sharesOf(seed.function)
}

// sharesOf gives less to a function with a licence to regroup or with inexact values, as a check of
// it costs ten times as much as another.
func sharesOf(f *ir.Function) int {
	for in := range f.Instructions() {
		if in.Flags&ir.Reassoc != 0 || slices.Contains(inexact, family(in)) {
			return 1
		}
	}
	return 4
}

var inexact = []string{"pow", "powi", "exp", "log", "sin", "cos", "tan"}

// declarations spells what f calls, by name. An intrinsic's attributes are LLVM's, whatever is written.
func declarations(f *ir.Function) map[string]string {
	all := map[string]string{}
	for in := range f.Instructions() {
		if in.Call == nil || in.Call.Callee.Func == nil {
			continue
		}
		if callee := in.Call.Callee.Func; strings.HasPrefix(callee.Name, "llvm.") {
			all[callee.Name] = in.Call.Type.String()
		} else {
			all[callee.Name] = callee.String()
		}
	}
	return all
}

// vet runs the seeds as they are. The mutants of a seed that fails would only repeat its failure.
func (l *lab) vet(ctx context.Context, g *group) {
	skip := func(seed Origin, reason string) {
		l.warn(fmt.Sprintf("%s:%d: @%s is not mutated: %s", seed.File, seed.Line, seed.Function, reason))
	}
	var readable []mutant
	for _, seed := range g.seeds {
		if l.reads(seed.function.String()) {
			readable = append(readable, seed)
		} else {
			skip(seed.origin, "it is written for a later opt")
		}
	}
	for t := range l.trials(ctx, g.run, readable) {
		switch {
		case t.refusal != nil:
			skip(t.origin, reasonOf(t.refusal))
			continue
		case t.fails():
			g.faulty = append(g.faulty, t)
			continue
		}
		shares := sharesOf(t.function)
		if t.changed && t.result.Verdict.Holds() { // the pass fires on it
			shares *= 2
		}
		g.usable = append(g.usable, slices.Repeat([]mutant{t.mutant}, shares)...)
		if donor := t.function.Clone(); edit.CanDonate(donor) && edit.Detach(donor) {
			g.donors = append(g.donors, donor)
		}
	}
	g.barren.Store(g.usable == nil && ctx.Err() == nil)
}

// reasonOf leaves out the position in a batch, which the user does not see.
func reasonOf(refusal error) string {
	if _, reason, ok := strings.Cut(refusal.Error(), "error: "); ok {
		return pairs.Brief(errors.New(reason))
	}
	return pairs.Brief(refusal)
}

func allBarren(groups []*group) bool {
	return !slices.ContainsFunc(groups, func(g *group) bool { return !g.barren.Load() })
}
