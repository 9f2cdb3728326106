package fuzz

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"fpverify/internal/input/lit"
	"fpverify/internal/system/tool"
)

// A dialect is what sets a release of opt apart. A mutant that opt cannot read costs
// its batch another run, so such mutants are not made.
type dialect struct {
	unknown []*regexp.Regexp
	// checksFixpoint is set if InstCombine aborts when a second run would fold more, unless told
	// not to. Mutants often make it do that, and it is no fault.
	checksFixpoint bool
	// quick holds flags that change no result. A stack trace with names costs five runs of opt.
	quick []string
}

// novelties are the syntax that came after LLVM 15, each with a function that has it.
var novelties = []struct{ pattern, probe string }{
	{`nofpclass\(`, "define void @a(float nofpclass(nan) %x) { ret void }"},
	{`splat \(`, "define <2 x i8> @b() { ret <2 x i8> splat (i8 1) }"},
	{`range\(`, "define void @c(i8 range(i8 0, 2) %x) { ret void }"},
	{`fp(ext|trunc) (fast|nnan|ninf|nsz|reassoc|arcp|contract|afn)`, "define float @d(half %x) { %r = fpext nnan half %x to float ret float %r }"},
	{`uitofp nneg`, "define float @e(i8 %x) { %r = uitofp nneg i8 %x to float ret float %r }"},
	{`or disjoint|zext nneg`, "define i8 @f(i8 %x) { %r = or disjoint i8 %x, 1 ret i8 %r }"},
}

const lenientInstCombine = "instcombine<no-verify-fixpoint>"

func dialectOf(ctx context.Context, program tool.Tool) (d dialect) {
	accepts := func(text string, args ...string) bool {
		_, err := program.Run(ctx, text, append(args, "-disable-output")...)
		return err == nil
	}
	var all []string
	for _, n := range novelties {
		all = append(all, n.probe)
	}
	d.checksFixpoint = accepts("", "-passes="+lenientInstCombine)
	if accepts("", "-disable-symbolication") {
		d.quick = []string{"-disable-symbolication"}
	}
	if accepts(strings.Join(all, "\n")) {
		return d
	}
	for _, n := range novelties {
		if !accepts(n.probe) {
			d.unknown = append(d.unknown, regexp.MustCompile(n.pattern))
		}
	}
	return d
}

func (d dialect) reads(text string) bool {
	return !slices.ContainsFunc(d.unknown, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

var plainInstCombine = regexp.MustCompile(`([=,(])instcombine($|[,)])`)

// adapt returns the run without InstCombine's check for a fixpoint.
func (d dialect) adapt(run lit.Run) lit.Run {
	run.Stages = slices.Clone(run.Stages)
	for i, flags := range run.Stages {
		run.Stages[i] = slices.Clone(flags)
		for j, flag := range flags {
			if d.checksFixpoint && strings.HasPrefix(strings.TrimLeft(flag, "-"), "p") {
				run.Stages[i][j] = plainInstCombine.ReplaceAllString(flag, "${1}"+lenientInstCombine+"${2}")
			}
		}
	}
	return run
}
