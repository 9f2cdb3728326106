// Package filecheck rebuilds the targets of an LLVM test from its CHECK lines.
//
// update_test_checks.py writes a label for each function and a CHECK-NEXT for each of its lines.
// Such an unbroken listing is the whole function if it parses: each block then ends in a
// terminator, and each label is defined. Anything less is reported, and never guessed at.
package filecheck

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// A Reader says which functions count.
type Reader struct {
	Only pairs.Filter
	// All keeps functions without floating-point code; Unchanged keeps those that the checks show unchanged.
	All, Unchanged bool
}

// Pairs returns each function of a test with what its checks show, for each RUN line.
func (r Reader) Pairs(file files.File) pairs.Set {
	var set pairs.Set
	parsed := set.Parse(file, r.Only.Takes)
	if parsed == nil {
		return set
	}
	runs := slices.DeleteFunc(lit.Runs(file.Text), func(run lit.Run) bool { return run.Prefixes == nil })
	if len(runs) == 0 {
		runs = []lit.Run{{Prefixes: []string{"CHECK"}}}
	}
	labelled := make(map[string]bool)
	for _, run := range runs {
		found, err := r.follow(file, parsed.Module, run, labelled)
		if err != nil {
			set.Errors = append(set.Errors, fmt.Errorf("%s:%d: %w", file.Name, run.Line, err))
		}
		for _, pair := range found {
			if len(runs) == 1 {
				pair.Variant = ""
			}
			set.Pairs = append(set.Pairs, pair)
		}
	}
	for _, f := range pairs.Definitions(parsed.Module) {
		switch {
		case !r.Only.Takes(f.Name):
		case f.Err != nil:
			set.Pairs = append(set.Pairs, pairs.Of(f, f))
		case !labelled[f.Name] && r.counts(f):
			set.Pairs = append(set.Pairs, pairs.Unpaired(f, "checks are hand-written or missing: no CHECK-LABEL line names @"+f.Name))
		}
	}
	set.Tidy()
	return set
}

// Touched returns the pairs of a test that its earlier version did not have in the same form.
func (r Reader) Touched(before, after files.File) pairs.Set {
	old, set := make(map[string]bool), r.Pairs(after)
	for _, pair := range r.Pairs(before).Pairs {
		old[touchKey(pair, before)] = true
	}
	set.Pairs = slices.DeleteFunc(set.Pairs, func(pair pairs.Pair) bool { return old[touchKey(pair, after)] })
	return set
}

// touchKey falls back on the text of a function that could not be rebuilt, with the comments
// around it, since its Problem holds line numbers that any edit may shift.
func touchKey(pair pairs.Pair, file files.File) string {
	if pair.Problem == "" {
		return pair.Key()
	}
	lines := strings.Split(file.Text, "\n")
	first, last := pair.Line-1, pair.Line-1
	for first > 0 && strings.HasPrefix(lines[first-1], ";") {
		first--
	}
	for last < len(lines)-1 && !strings.HasPrefix(lines[last], "}") {
		last++
	}
	for last < len(lines)-1 && strings.HasPrefix(lines[last+1], ";") {
		last++
	}
	return strings.Join(lines[first:last+1], "\n")
}

func (r Reader) counts(f *ir.Function) bool { return r.All || pairs.UsesFloats(f) }

// follow returns the pairs of one RUN line, and marks the functions that have a label under it.
func (r Reader) follow(file files.File, test *ir.Module, run lit.Run, labelled map[string]bool) ([]pairs.Pair, error) {
	directives := readDirectives(file.Text, run.Prefixes)
	listings, defs := readListings(directives), readDefinitions(file.Text, directives)
	var sources []*ir.Function
	var targets []*target
	for _, f := range pairs.Definitions(test) {
		if l := listings[f.Name]; l != nil && f.Err == nil && r.Only.Takes(f.Name) {
			labelled[f.Name] = true
			t := &target{name: targetName(test, len(targets))}
			t.draft, t.err = newDraft(f, l, defs, t.name)
			sources, targets = append(sources, f), append(targets, t)
		}
	}
	m, err := extend(file, test, targets)
	if err == nil {
		err = run.Configure(m)
	}
	if err != nil {
		return nil, err
	}
	generated := strings.Contains(file.Text, "update_test_checks.py")
	var found []pairs.Pair
	for i, t := range targets {
		src, tgt, l := m.Function(sources[i].Name), m.Function(t.name), listings[sources[i].Name]
		var pair pairs.Pair
		switch {
		case t.err != nil && r.counts(src):
			pair = pairs.Unpaired(src, whyPartial(l, t.err))
		case t.err == nil && (r.counts(src) || r.counts(tgt)) && (r.Unchanged || !pairs.Same(src, tgt)):
			pair = rebuiltPair(src, tgt, t.draft, generated)
		default:
			continue
		}
		pair.Variant = fmt.Sprintf("%s, RUN line %d", l.label.prefix, run.Line)
		found = append(found, pair)
	}
	return found, nil
}

func whyPartial(l *listing, err error) string {
	if l.gap != nil {
		return fmt.Sprintf("checks are hand-written or partial: line %d: the directive may skip part of the function", l.gap.line)
	}
	return fmt.Sprint("checks are hand-written or partial: ", err)
}

func rebuiltPair(src, tgt *ir.Function, d *draft, generated bool) pairs.Pair {
	pair := pairs.OfPass(src, tgt)
	if !generated {
		pair.Warnings = append(pair.Warnings, "the checks are hand-written, and each is taken for a whole line")
	}
	if len(d.borrowed) > 0 {
		pair.Notes = append(pair.Notes, "the checks do not define their "+strings.Join(d.borrowed, " and ")+"; the source's are used")
	}
	return pair
}
