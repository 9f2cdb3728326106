package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// A page is the account of one entry, in alive-tv's words where it has them.
// All text enters through line or styled, which make it safe for a terminal.
type page struct {
	opts Options
	text []byte
}

// Describe returns what the text report says about an entry, below its heading.
func Describe(e *Entry, opts Options) string {
	p := page{opts: opts}
	p.entry(e)
	return strings.TrimRight(string(p.text), "\n")
}

func (p *page) line(text string) { p.text = append(append(p.text, display.Line(text)...), '\n') }

func (p *page) styled(style color.Attribute, text string) {
	if !p.opts.Color {
		p.line(text)
		return
	}
	paint := color.New(style)
	paint.EnableColor()
	p.text = append(append(p.text, paint.Sprint(display.Line(text))...), '\n')
}

// gap ends a paragraph.
func (p *page) gap() {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) {
		p.text = append(p.text, '\n')
	}
}

func (p *page) each(prefix string, lines []string) {
	for _, line := range lines {
		p.line(prefix + line)
	}
}

func (p *page) entry(e *Entry) {
	if e.Problem != "" {
		p.styled(color.FgYellow, "ERROR: "+e.Problem)
		return
	}
	if e.Target == nil && e.Source != nil { // opt gave no result
		if !p.opts.Quiet {
			p.each("", strings.Split(strings.TrimSpace(e.Source.String()), "\n"))
		}
		p.styled(color.FgRed, "ERROR: opt gives no result")
		p.each("Cause: ", strings.Split(e.Result.Reason, "\n"))
		p.sections(e)
		return
	}
	if !p.opts.Quiet && (e.Outcome() == Fails || p.opts.Verbose || p.opts.LikeAlive) {
		p.pair(e.Source, e.Target)
	}
	p.verdict(e)
	if origin := e.origin(); origin != "" && origin != e.position() && !p.opts.Quiet {
		p.line("Compiled from: " + origin)
	}
	p.findings(&e.Result)
	p.pipeline(e)
	if e.Reverse != nil {
		p.reverseVerdict(e)
		p.findings(e.Reverse)
	}
	p.sections(e)
	if e.Outcome() == Fails && !p.opts.Quiet && p.opts.Replay && !e.Derived {
		p.each("Replay: ", replayCommands(e, p.opts.Switches))
	}
	if e.Link != "" {
		p.line("Playground: " + e.Link)
	}
}

func (p *page) pair(source, target *ir.Function) {
	text := source.String() + "=>\n" + target.String()
	if p.opts.SelfContained {
		text = ir.Rule + "\n" + ir.PairText(source, target)
	}
	p.each("", strings.Split(strings.TrimSpace(text), "\n"))
}

func (p *page) sections(e *Entry) {
	for _, section := range e.Sections {
		p.each("", section.Lines)
	}
}

func (p *page) verdict(e *Entry) {
	const correct = "Transformation seems to be correct!"
	switch r := &e.Result; r.Verdict {
	case verdict.Valid:
		if pairs.Same(e.Source, e.Target) {
			p.styled(color.FgGreen, correct+" (syntactically equal)")
		} else {
			p.styled(color.FgGreen, correct)
		}
	case verdict.Conditional:
		p.styled(color.FgCyan, correct+" (conditional)")
	case verdict.Invalid:
		p.styled(color.FgRed, "Transformation doesn't verify!")
	case verdict.Unsupported:
		p.styled(color.FgYellow, "ERROR: Could not translate '"+e.Name+"' to Alive IR")
	default:
		p.styled(color.FgYellow, "ERROR: "+whyUnknown(r))
	}
}

func (p *page) reverseVerdict(e *Entry) {
	switch outcomeOf(e.Reverse.Verdict) {
	case Holds:
		const equivalent = "These functions seem to be equivalent!"
		if e.decisive().Verdict == verdict.Conditional {
			p.styled(color.FgCyan, equivalent+" (conditional)")
		} else {
			p.styled(color.FgGreen, equivalent)
		}
	case Fails:
		p.styled(color.FgRed, "Reverse transformation doesn't verify!")
	case Undecided:
		p.styled(color.FgYellow, "Failed to verify the reverse transformation")
	}
}

// findings follows a verdict line. Assumptions and warnings are part of the verdict, so they stay
// in a quiet report.
func (p *page) findings(r *verdict.Result) {
	label := "Reason: "
	if r.Verdict == verdict.Invalid {
		label = "Cause: "
		if !p.opts.Quiet {
			p.gap()
			p.styled(color.FgRed, "ERROR: "+headline(r))
			p.example(r.Example)
			p.gap()
		}
	}
	if r.Reason != "" {
		p.styled(color.Bold, label+r.Reason)
	}
	p.each("Assumes: ", r.Assumes)
	for _, warning := range r.Warnings {
		p.styled(color.FgYellow, "WARNING: "+warning)
	}
	if p.opts.Verbose || p.opts.Timed {
		p.line(fmt.Sprintf("Time: %.3f ms", milliseconds(r)))
	}
	if p.opts.Quiet {
		return
	}
	p.each("Note: ", r.Notes)
	if r.NaN != "" {
		p.line("NaN model: " + r.NaN)
	}
	if p.opts.Verbose {
		if r.Tactic != "" {
			p.line("Tactic: " + r.Tactic)
		}
		p.list("Steps: ", r.Steps)
		p.list("Rules: ", r.Rules)
	}
}

func (p *page) list(label string, items []string) {
	if len(items) > 0 {
		p.line(label + strings.Join(items, ", "))
	}
}

func milliseconds(r *verdict.Result) float64 { return float64(r.Elapsed.Microseconds()) / 1000 }

// headline names the broken obligation.
func headline(r *verdict.Result) string {
	switch r.Kind {
	case verdict.KindUB:
		return "Source is more defined than target"
	case verdict.KindPoison:
		return "Target is more poisonous than source"
	case verdict.KindUndef:
		return "Target's return value is more undefined"
	case verdict.KindMemory:
		return "Mismatch in memory"
	case verdict.KindCall:
		return "Mismatch in calls"
	case verdict.KindAttributes:
		return "Function attributes not refined"
	case verdict.KindFlags:
		return "Target has a rewrite flag that source lacks"
	}
	return "Value mismatch"
}

func whyUnknown(r *verdict.Result) string {
	if strings.HasPrefix(r.Reason, "timeout") {
		return "Timeout"
	}
	return "Couldn't prove the correctness of the transformation"
}
