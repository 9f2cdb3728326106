// Package filecheck rebuilds the targets of an LLVM test from its CHECK lines.
//
// update_test_checks.py writes a label for each function and a CHECK-NEXT for each of its lines.
// Such an unbroken listing is the whole function if it parses: each block then ends in a
// terminator, and each label is defined. Anything less is reported, and never guessed at. So is
// each directive that FileCheck would follow and that is not read here: see ledger.
package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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

// A reading is the work on one test.
type reading struct {
	Reader
	file files.File
	defs definitions
	set  pairs.Set
	// reported holds the functions that some RUN line has a label or a message for.
	reported map[string]bool
}

// Pairs returns each function of a test with what its checks show, for each RUN line.
func (r Reader) Pairs(file files.File) pairs.Set {
	w := reading{Reader: r, file: file, reported: make(map[string]bool)}
	parsed := w.set.Parse(file, r.Only.Takes)
	if parsed == nil {
		return w.set
	}
	if parsed.Target != nil {
		return pairs.Failed(fmt.Errorf(`%s: a file with "=>" is no test of LLVM; give it to fpverify without "checks"`, file.Name))
	}
	w.defs = readTest(file.Text, parsed.Module)
	runs := w.runs()
	for _, run := range runs {
		found, err := w.follow(run)
		if err != nil {
			w.set.Errors = append(w.set.Errors, fmt.Errorf("%s:%d: %w", file.Name, run.Line, err))
		}
		for _, pair := range found {
			if pair.Options = run.Options(); len(runs) == 1 {
				pair.Variant = ""
			}
			w.set.Pairs = append(w.set.Pairs, pair)
		}
	}
	for _, f := range pairs.Definitions(parsed.Module) {
		switch {
		case !r.Only.Takes(f.Name):
		case f.Err != nil:
			w.set.Pairs = append(w.set.Pairs, pairs.Of(f, f))
		case !w.reported[f.Name] && r.counts(f):
			w.set.Pairs = append(w.set.Pairs, pairs.Unpaired(f, "checks are hand-written or missing: no CHECK-LABEL line names @"+f.Name))
		}
	}
	w.set.Assume(file)
	w.set.Tidy()
	return w.set
}

// runs returns the RUN lines whose directives are about what opt makes of the test.
func (w *reading) runs() (runs []lit.Run) {
	skipped := false
	for _, run := range lit.Runs(w.file.Text) {
		if run.Foreign != nil {
			w.set.Warn("%s:%d: RUN line not read: %v", w.file.Name, run.Line, run.Foreign)
			skipped = true
		} else if run.Prefixes != nil {
			runs = append(runs, run)
		}
	}
	if len(runs) == 0 && !skipped {
		return []lit.Run{{Prefixes: []string{"CHECK"}, Comments: []string{"COM", "RUN"}}}
	}
	return runs
}

func (r Reader) counts(f *ir.Function) bool { return r.All || pairs.UsesFloats(f) }

// follow returns the pairs of one RUN line.
func (w *reading) follow(run lit.Run) ([]pairs.Pair, error) {
	// The run's flags change the module, so it gets its own.
	// A function that is not asked for may be the callee of a target.
	parsed, err := ir.Parse(w.file.Name, w.file.Text)
	if err == nil {
		err = run.Configure(parsed.Module)
	}
	if err != nil {
		return nil, err
	}
	outline := readOutline(readDirectives(w.file.Text, run.Prefixes, run.Comments))
	for _, pattern := range run.Denials {
		outline.denials = append(outline.denials, directive{line: run.Line, pattern: pattern})
	}
	defs, targets := w.defs.with(outline, parsed.Module), []*target(nil)
	defs.enterForeignListings(&outline)
	for _, f := range pairs.Definitions(parsed.Module) {
		if l := outline.listings[f.Name]; l != nil && f.Err == nil {
			t := &target{source: f}
			t.draft, t.err = newDraft(f, l, defs)
			targets = append(targets, t)
		}
	}
	m, err := rebuild(w.file, defs, targets)
	if err == nil {
		err = run.Configure(m)
	}
	if err != nil {
		return nil, err
	}
	unread, headed := w.unread(parsed.Module, outline), make(map[string]bool)
	for _, t := range targets {
		if t.err = whyPartial(t, outline.listings[t.source.Name], unread[t.source]); t.err != nil {
			defs.doubt("@"+t.source.Name, "what is not read of the checks of @%s shows no change", t.source.Name)
		}
		headed[t.source.Name] = t.err == nil && t.draft.hasHeading
	}
	defs.enterStrays(parsed.Module, outline)
	defs.enterUntied(outline)
	defs.enterHandWritten(w.file.Text, outline, targets)
	if flag := run.Unfollowed(); flag != "" {
		defs.doubt(everything, "opt's %s, which is not followed, does not change what the test means", flag)
	}
	ruledOut := denials(outline)
	var found []pairs.Pair
	add := func(pair pairs.Pair, d directive) {
		if w.Only.Takes(pair.Name) {
			pair.Variant = fmt.Sprintf("%s, RUN line %d", d.prefix, run.Line)
			found, w.reported[pair.Name] = append(found, pair), true
		}
	}
	for _, t := range targets {
		src, tgt, l := t.source, m.Function(t.source.Name), outline.listings[t.source.Name]
		w.reported[src.Name] = true
		if !w.Only.Takes(src.Name) {
			continue
		}
		assumes, err := defs.about(tgt)
		if unnamed := pairs.Unnamed(tgt); unnamed != "" && err == nil {
			err = fmt.Errorf("opt numbers symbols afresh, so nothing shows which one %s is", unnamed)
		}
		switch err = cmp.Or(t.err, err); {
		case err != nil && w.counts(src):
			add(pairs.Unpaired(src, "checks are hand-written or partial: "+err.Error()), l.label)
		case err == nil && (w.counts(src) || w.counts(tgt)) && (w.Unchanged || pairs.Changed(src, tgt)):
			pair := pairs.OfPass(src, tgt)
			pair.Assumes = append(assumes, denied(tgt, ruledOut)...)
			pair.Guessed = pairs.Guesses{
				Callee: guessedCallee(tgt, headed), Declarations: true,
				Attributes: !t.draft.hasSignature && l.attrs == "" || t.draft.lines[0].hidesAttrs,
			}
			if !t.draft.hasSignature {
				pair.Notes = append(pair.Notes, "the checks leave out the signature: the source's is used, and a capture is the argument that it is named after")
			}
			add(pair, l.label)
		}
	}
	for _, f := range pairs.Definitions(parsed.Module) {
		if d := unread[f]; d != nil && outline.listings[f.Name] == nil && f.Err == nil && w.counts(f) {
			add(pairs.Unpaired(f, fmt.Sprintf("checks are hand-written or missing: no CHECK-LABEL line names @%s, so line %d is not read", f.Name, d.line)), *d)
		}
	}
	return found, nil
}

// guessedCallee returns a function with a body that f uses, and whose heading the checks do not show,
// or "". A pass that changes a call may change its callee's convention or attributes to match.
func guessedCallee(f *ir.Function, headed map[string]bool) string {
	callees, _ := f.Dependencies()
	if i := slices.IndexFunc(callees, func(g *ir.Function) bool { return g.IsDefinition() && !headed[g.Name] }); i >= 0 {
		return callees[i].Name
	}
	return ""
}

// unread returns the first stray directive in each function's text, or just above it where the
// function has no listing. Of the others, it names the first in a warning.
func (w *reading) unread(test *ir.Module, o outline) map[*ir.Function]*directive {
	functions := pairs.Definitions(test)
	owners, warned := make(map[*ir.Function]*directive), false
	for i, d := range o.strays {
		at, _ := slices.BinarySearchFunc(functions, d.line, func(f *ir.Function, line int) int { return f.EndLine - line })
		switch {
		case at < len(functions) && owners[functions[at]] != nil:
		case at < len(functions) && (functions[at].Pos.Line <= d.line || o.listings[functions[at].Name] == nil ||
			o.listings[functions[at].Name].label.line < d.line):
			owners[functions[at]] = &o.strays[i]
		case !warned:
			w.set.Warn("%s:%d: this directive is outside every function's checks, and is not read", w.file.Name, d.line)
			warned = true
		}
	}
	return owners
}

// whyPartial says why the checks do not show a whole target, or is nil.
func whyPartial(t *target, l *listing, stray *directive) error {
	switch {
	case l.gap != nil && (t.err != nil || l.gap.suffix == "SAME"):
		return lineError{l.gap.line, errMaySkip}
	case t.err != nil:
		return t.err
	case stray != nil:
		return lineError{stray.line, errors.New("the directive is not part of an unbroken listing")}
	}
	return nil
}
