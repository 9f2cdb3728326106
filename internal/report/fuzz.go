package report

import (
	"fmt"
	"strings"

	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// A Finding is what the fuzzer knows of a failure, beside its verdict.
type Finding struct {
	Cause   string `json:"cause"`
	Mutants int    `json:"mutants"`
	// InTest is set if a test fails in this way without any mutation.
	InTest    bool     `json:"in_test"`
	Mutations []string `json:"mutations"`
	// Switches are the flags under which it is no miscompile.
	Switches string          `json:"switches,omitempty"`
	Baseline verdict.Verdict `json:"baseline,omitempty"`
	// IR is a module with the reduced mutant, Command gives it to opt, and Test is both in one file.
	IR      string `json:"ir"`
	Command string `json:"command"`
	Test    string `json:"-"`
	// LLI says whether lli has Shown the mismatch, or why not.
	Shown bool   `json:"lli_shows"`
	LLI   string `json:"lli,omitempty"`
}

// Section returns the finding as a part of its entry.
func (f Finding) Section() Section {
	f.Mutations = stringList(f.Mutations)
	return Section{Lines: append([]string{"Finding: " + f.Cause, "  Command: " + f.Command}, listOf(f.remarks(), indented)...), Key: "fuzz", Data: f}
}

func indented(line string) string { return "  " + line }

func (f Finding) remarks() (lines []string) {
	count := fmt.Sprint("Mutants with this cause: ", f.Mutants)
	if f.InTest {
		count += ", and a test as it is written"
	}
	lines = append(lines, count)
	if len(f.Mutations) > 0 {
		lines = append(lines, "Reduced after these mutations: "+strings.Join(f.Mutations, ", "))
	}
	if f.Switches != "" {
		lines = append(lines, "Open point: it is not refuted under "+f.Switches)
	}
	if f.Baseline != "" {
		lines = append(lines, "Baseline: without the patch, the result is "+string(f.Baseline))
	}
	if f.LLI != "" {
		lines = append(lines, "lli "+f.LLI)
	}
	return lines
}

// BugReport returns Markdown for LLVM's issue tracker.
func (f Finding) BugReport(e *Entry, opts Options) string {
	alone := *e
	alone.Sections, opts.Color, opts.Quiet = nil, false, false
	text := fmt.Sprintf("# %s\n\nReduced from a mutant of %s at %s. This is `mutant.ll`:\n\n%s\n%s\n%s\n",
		codeSpan(f.Cause), codeSpan("@"+e.Name), codeSpan(e.position()),
		fence("llvm", display.Lines(strings.TrimSpace(f.IR))), fence("sh", display.Line(f.Command)), fence("text", Describe(&alone, opts)))
	return text + fence("text", display.Lines(strings.Join(f.remarks(), "\n")))
}
