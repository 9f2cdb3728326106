package report

import (
	"slices"
	"strings"

	"fpverify/internal/advice"
	"fpverify/internal/ir"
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

// FlagSection tells which value flags a rewrite needs and allows.
func FlagSection(study advice.FlagStudy) Section {
	lines := []string{
		"Value flags:",
		"  The source needs: " + placedText(study.Needs),
		"  With the source as written, the target may have: " + placedText(study.Strongest),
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
