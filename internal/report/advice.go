package report

import (
	"slices"
	"strings"

	"fpverify/internal/advice"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// SuggestionSection lists the ways to mend an entry, each with the lines that it changes.
func SuggestionSection(e *Entry, suggestions []advice.Suggestion, opts Options) Section {
	type record struct {
		Description string   `json:"description"`
		Assumes     []string `json:"assumes"`
		Source      string   `json:"source"`
		Target      string   `json:"target"`

		Precondition *advice.Precondition `json:"precondition,omitempty"`
	}
	section := Section{Key: "suggestions", Data: listOf(suggestions, func(s advice.Suggestion) record {
		return record{s.Description, stringList(s.Assumes), s.Source.String(), s.Target.String(), s.Precondition}
	})}
	for _, s := range suggestions {
		section.Lines = append(section.Lines, "Suggestion (proved): "+s.Description)
		for _, assumption := range s.Assumes {
			section.Lines = append(section.Lines, "  assumes: "+assumption)
		}
		if s.Precondition != nil {
			section.Lines = append(section.Lines, preconditionLines(s.Precondition, opts)...)
		} else if !opts.Quiet {
			section.Lines = slices.Concat(section.Lines, newLines("source", e.Source, s.Source), newLines("target", e.Target, s.Target))
		}
	}
	if len(suggestions) == 0 {
		section.Lines = []string{"No suggestion: no change of flags, attributes or denormal mode, no freeze and no precondition was found to mend it"}
	}
	return section
}

func preconditionLines(p *advice.Precondition, opts Options) []string {
	lines := []string{"  It is not proved to be the weakest condition on " + strings.Join(p.About, " and ") + "."}
	if p.Weakest {
		lines[0] = "  It is proved to be the weakest condition on " + strings.Join(p.About, " and ") + "."
	}
	if opts.Quiet {
		return lines
	}
	lines[0] += " Put this at the top of the source:"
	return append(lines, listOf(p.IR, func(line string) string { return "    " + line })...)
}

func newLines(side string, before, after *ir.Function) (lines []string) {
	old := strings.Split(before.String(), "\n")
	for line := range strings.SplitSeq(after.String(), "\n") {
		if !slices.Contains(old, line) {
			lines = append(lines, "  "+side+": "+strings.Trim(line, " {"))
		}
	}
	return lines
}

// RangeSection tells how far the assumed bounds of an entry can move.
func RangeSection(e *Entry, ranges []advice.Range, opts Options) Section {
	type record struct {
		Written []string `json:"written"`
		Proved  []string `json:"proved"`
		Failing []string `json:"failing"`
		Exact   bool     `json:"exact"`
		Assumes []string `json:"assumes"`
		Source  string   `json:"source,omitempty"`
		Target  string   `json:"target,omitempty"`
		Example any      `json:"counterexample,omitempty"`
	}
	section := Section{Key: "ranges", Data: listOf(ranges, func(r advice.Range) record {
		data := record{Written: r.Written, Proved: stringList(r.Proved), Failing: stringList(r.Failing), Exact: r.Exact, Assumes: stringList(r.Assumes)}
		if r.Proved != nil {
			data.Source, data.Target = r.Source.String(), r.Target.String()
		}
		if r.Failure != nil {
			data.Example = exampleJSON(r.Failure)
		}
		return data
	})}
	for _, r := range ranges {
		section.Lines = append(section.Lines, "Bound: "+strings.Join(r.Written, " and "), "  "+reach(r))
		for _, assumption := range r.Assumes {
			section.Lines = append(section.Lines, "  assumes: "+assumption)
		}
		if r.Proved != nil && r.Moved != 0 && !opts.Quiet {
			section.Lines = slices.Concat(section.Lines, newLines("source", e.Source, r.Source), newLines("target", e.Target, r.Target))
		}
		section.Lines = append(section.Lines, failureLines(r)...)
	}
	if len(ranges) == 0 {
		section.Lines = []string{"No bound to move: the source assumes no comparison that can move on its own, and no argument has a range or a mask"}
	}
	return section
}

func reach(r advice.Range) string {
	proved := strings.Join(r.Proved, " and ")
	switch {
	case r.Proved == nil && r.Exact:
		return "No move of it mends the pair."
	case r.Proved == nil:
		return "No move of it was proved."
	case !r.Exact:
		return "Proved as far as: " + proved + " (what lies beyond was not decided)"
	case r.Failing == nil && r.Confining != 0:
		return "Widest (proved): " + proved + ", as far as " + r.Confining.String() + " on the comparison allows"
	case r.Failing == nil:
		return "Widest (proved): " + proved + ", the end of the type"
	case r.Moved == 0:
		return "Widest (proved): " + proved + ", as written"
	}
	return "Widest (proved): " + proved
}

func failureLines(r advice.Range) []string {
	if r.Failing == nil || r.Proved == nil && r.Exact {
		return nil
	}
	line := "  Fails with: " + strings.Join(r.Failing, " and ")
	if r.Failure == nil {
		return []string{line}
	}
	label := "  First input that fails: "
	if !r.Exact {
		label = "  Nearest failing input found: "
	}
	inputs := listOf(r.Failure.Inputs, func(n verdict.Named) string { return display.Assignment(n.Name, n.Value) })
	return []string{line, label + strings.Join(inputs, ", ")}
}

// FlagSections tell which fast-math flags a rewrite needs and allows.
func FlagSections(study advice.FlagStudy) []Section {
	given := "as written"
	if len(study.Lacks) > 0 {
		given = "so mended"
	}
	sections := []Section{valueFlagSection(study, given), rewriteFlagSection(study.Rewrite, given)}
	if len(study.Lacks) > 0 {
		lacks := Section{[]string{"Flags to add to the source: " + placedText(study.Lacks)}, "flags_to_add", listOf(study.Lacks, placedJSON)}
		sections = slices.Insert(sections, 0, lacks)
	}
	if assumes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(study.Assumes, study.Rewrite.Assumes)))); len(assumes) > 0 {
		lines := append([]string{"These answers assume:"}, listOf(assumes, func(a string) string { return "  " + a })...)
		sections = append(sections, Section{lines, "flags_assume", assumes})
	}
	return sections
}

func rewriteFlagSection(study advice.LicenceStudy, given string) Section {
	lines := []string{"Rewrite flags:", "  The source needs: " + placedText(study.Needs)}
	if len(study.ByLangRef) > 0 {
		lines = append(lines, "  By the LangRef (--rewrite-flags=every) it needs: "+placedText(study.ByLangRef))
	}
	lines = append(lines, "  With the source "+given+", the target may have: "+placedText(study.Strongest))
	if study.Incomplete {
		lines = append(lines, "  Some attempts were undecided, so fewer flags may do in the source.")
	}
	return Section{lines, "rewrite_flags", struct {
		Needs     []jsonPlaced `json:"source_needs"`
		ByLangRef []jsonPlaced `json:"langref_needs,omitempty"`
		Strongest []jsonPlaced `json:"target_may_have"`
		Complete  bool         `json:"complete"`
	}{listOf(study.Needs, placedJSON), listOf(study.ByLangRef, placedJSON), listOf(study.Strongest, placedJSON), !study.Incomplete}}
}

func valueFlagSection(study advice.FlagStudy, given string) Section {
	lines := []string{
		"Value flags:",
		"  The source needs: " + placedText(study.Needs),
		"  With the source " + given + ", the target may have: " + placedText(study.Strongest),
	}
	for _, a := range study.Allowances {
		when := "always"
		if !a.Possible {
			when = "never"
			if study.Incomplete {
				when = "not proved"
			}
		} else if len(a.If) > 0 {
			when = "if the source also has " + placedText(a.If)
		}
		lines = append(lines, "  Target's "+placedText([]advice.Placed{a.Placed})+": "+when)
	}
	if study.Incomplete {
		lines = append(lines, "  Some attempts were undecided, so fewer flags may do in the source, and more may fit in the target.")
	}
	return Section{lines, "flags", jsonFlags{
		listOf(study.Needs, placedJSON), listOf(study.Strongest, placedJSON),
		listOf(study.Allowances, func(a advice.Allowance) jsonAllowance {
			return jsonAllowance{placedJSON(a.Placed), a.Possible, listOf(a.If, placedJSON)}
		}),
		!study.Incomplete,
	}}
}

func placedText(list []advice.Placed) string {
	if len(list) == 0 {
		return "none"
	}
	return strings.Join(listOf(list, func(p advice.Placed) string { return p.Flags.String() + " on " + p.At }), ", ")
}

type jsonFlags struct {
	Needs      []jsonPlaced    `json:"source_needs"`
	Strongest  []jsonPlaced    `json:"target_may_have"`
	Allowances []jsonAllowance `json:"each"`
	Complete   bool            `json:"complete"`
}

type jsonPlaced struct {
	At    string `json:"at"`
	Flags string `json:"flags"`
}

type jsonAllowance struct {
	jsonPlaced
	Possible bool         `json:"possible"`
	If       []jsonPlaced `json:"if"`
}

func placedJSON(p advice.Placed) jsonPlaced { return jsonPlaced{p.At, p.Flags.String()} }

// TestSection names the file that holds an entry's counterexample.
func TestSection(path string, test advice.Test) Section {
	line := "Test: " + path + " (lli shows the mismatch)"
	if test.Obstacle != "" {
		line = "Test: " + path + " (lli need not show it: " + test.Obstacle + ")"
	}
	return Section{[]string{line}, "test", struct {
		File     string `json:"file"`
		Runs     bool   `json:"runs"`
		Obstacle string `json:"obstacle"`
	}{path, test.Obstacle == "", test.Obstacle}}
}
