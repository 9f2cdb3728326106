package filecheck

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// everything is the subject of an entry that bears on each function.
const everything = ""

// A ledger holds all that the directives of one RUN line ask for and the rebuilt module may lack.
// A directive is copied into that module, or the test already has its text, or it has an entry
// here. The subjects are symbols ("@"), attribute groups ("#"), metadata nodes ("!") and everything.
type ledger struct {
	// faults are changes that are shown and cannot be read. They leave nothing to verify.
	faults map[string]error
	// doubts are the assumptions under which the rebuilt module is the one that the checks mean.
	doubts map[string][]string
}

func newLedger() ledger { return ledger{map[string]error{}, map[string][]string{}} }

func (l ledger) doubt(subject, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(l.doubts[subject], text) {
		l.doubts[subject] = append(l.doubts[subject], text)
	}
}

// passOver enters a directive that is not read. A subject names only its first, and stands for the rest.
func (l ledger) passOver(subject string, line int) {
	const lead = "the directives that are not read"
	if !slices.ContainsFunc(l.doubts[subject], func(text string) bool { return strings.HasPrefix(text, lead) }) {
		l.doubt(subject, lead+", as on line %d, show no change to the target or to what it uses", line)
	}
}

// about returns the entries that bear on f, directly or through what it refers to.
func (l ledger) about(f *ir.Function) (doubts []string, fault error) {
	if len(l.faults)+len(l.doubts) == 0 {
		return nil, nil
	}
	subjects := []string{everything, "@" + f.Name}
	callees, globals := f.Dependencies()
	for _, callee := range callees {
		subjects = append(subjects, "@"+callee.Name)
	}
	for _, g := range globals {
		subjects = append(subjects, "@"+g.Name)
	}
	for _, subject := range subjects {
		if err := l.faults[subject]; err != nil {
			return nil, err
		}
		for _, text := range l.doubts[subject] {
			if !slices.Contains(doubts, text) {
				doubts = append(doubts, text)
			}
		}
	}
	return doubts, nil
}

// enterForeignListings enters the listings of what the test does not define. A label that does
// not say "define" may match a call, or a longer name.
func (defs definitions) enterForeignListings(o *outline) {
	for name, l := range o.listings {
		if pairs.Definition(defs.test, name) != nil || len(l.body) == 0 && l.attrs == "" && shows(l.before+"@"+name+l.after, defs.written(name)...) {
			continue
		}
		defs.faults["@"+name] = lineError{l.label.line, fmt.Errorf("@%s is no function that the test defines, so its checks are not read", name)}
		if !strings.HasPrefix(l.before, "define") || !strings.HasPrefix(l.after, "(") {
			o.adrift = append(o.adrift, l.label.line)
		}
	}
}

// enterStrays enters each stray directive for all that it could match. FileCheck goes through its
// input in order, so that is what stands between the functions whose labels enclose the directive.
// Before the first label and after the last stand things that all functions share.
func (l ledger) enterStrays(test *ir.Module, o outline) {
	type anchor struct{ line, index int }
	var anchors []anchor
	lines := slices.Clone(o.adrift)
	for _, d := range o.strays {
		lines = append(lines, d.line)
	}
	for i, f := range test.Functions {
		if shown := o.listings[f.Name]; shown != nil && f.IsDefinition() {
			anchors = append(anchors, anchor{shown.label.line, i})
			// Attributes above a label with no group may be those of an earlier function.
			if shown.attrs != "" && shown.label.suffix != "NEXT" && !strings.Contains(shown.after, "#") && i > 0 {
				lines = append(lines, shown.attrsLine)
			}
		}
	}
	inOrder := slices.IsSortedFunc(anchors, func(a, b anchor) int { return a.line - b.line })
	done := -1
	for _, line := range slices.Sorted(slices.Values(lines)) {
		next, _ := slices.BinarySearchFunc(anchors, line, func(a anchor, line int) int { return a.line - line })
		switch {
		case next == done:
		case !inOrder || next == 0 || next == len(anchors):
			l.passOver(everything, line)
		default:
			for _, f := range test.Functions[anchors[next-1].index+1 : anchors[next].index] {
				l.passOver("@"+f.Name, line)
			}
		}
		done = next
	}
}

// A denial is a CHECK-NOT that may be about text which the test supplies.
type denial struct {
	line int
	test func(text string) bool
}

// maxDenials bounds the patterns that each target is held to. The next one counts as a match.
const maxDenials = 64

func denials(o outline) (list []denial) {
	seen := make(map[string]bool)
	for _, d := range o.denials {
		if len(list) == maxDenials {
			return append(list, denial{d.line, func(string) bool { return true }})
		}
		if !seen[d.pattern] {
			seen[d.pattern], list = true, append(list, denial{d.line, mayMatch(d.pattern)})
		}
	}
	return list
}

// denied returns the assumption that f needs if it keeps something of the test that a CHECK-NOT names.
func denied(f *ir.Function, list []denial) []string {
	if len(list) == 0 {
		return nil
	}
	_, body, _ := strings.Cut(f.String(), "\n")
	kept := strings.Replace(f.Standalone(), body, "", 1) + strings.Join(f.Linking, " ")
	for _, d := range list {
		if d.test(kept) {
			return []string{fmt.Sprintf("what line %d rules out is not taken from the target's signature or from what it uses", d.line)}
		}
	}
	return nil
}
