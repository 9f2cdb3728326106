package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"fpverify/internal/ir"
	"fpverify/internal/pipeline"
	"fpverify/internal/verdict"
)

// What the text shows of a pipeline, unless it is verbose.
const (
	shownStops        = 3
	shownInstructions = 8
)

// passAtFault names the first pass whose own step is wrong, or is "".
func (e *Entry) passAtFault() string {
	switch {
	case e.Trace != nil && e.Trace.AtFault() != nil:
		return e.Trace.AtFault().Pass
	case e.Result.Verdict == verdict.Invalid:
		return e.Pass
	}
	return ""
}

// pipeline says how far the passes were proved, and where the proof failed or stopped.
func (p *page) pipeline(e *Entry) {
	if pass := e.passAtFault(); pass != "" {
		p.line("First pass at fault: " + pass)
	}
	if e.Trace == nil {
		return
	}
	p.line(fmt.Sprintf("Pipeline: %d of %d steps proved", e.Trace.Proved, e.Trace.Steps))
	if p.opts.Quiet {
		return
	}
	fault, hidden := e.Trace.AtFault(), 0
	for i := range e.Trace.Stops {
		if stop := &e.Trace.Stops[i]; i < shownStops || stop == fault || p.opts.Verbose {
			p.stop(stop, stop == fault && e.Result.Verdict != verdict.Invalid)
		} else {
			hidden++
		}
	}
	if hidden > 0 {
		p.line(fmt.Sprintf("Other steps that were not proved: %d; --verbose shows them", hidden))
	}
}

func (p *page) stop(s *pipeline.Stop, inFull bool) {
	state := string(s.Result.Verdict) + ": " + s.Result.Reason
	if s.Result.Verdict.Holds() {
		state = "proved only up to a bound"
	}
	p.styled(color.Bold, fmt.Sprintf("Step %d, %s, is %s", s.Number, s.Pass, state))
	p.changed("  - ", s.Removed)
	p.changed("  + ", s.Added)
	if len(s.Removed)+len(s.Added) == 0 {
		p.line("  It changes only attributes, metadata, globals, or the order of instructions and operands.")
	}
	if inFull {
		p.gap()
		p.line("This step alone:")
		// As comments, the functions are no pair of the report's own.
		p.each("; ", strings.Split(strings.TrimSpace(s.Result.Source.String()+"=>\n"+s.Result.Target.String()), "\n"))
		p.example(s.Result.Example)
		p.gap()
	}
}

func (p *page) changed(mark string, list []*ir.Instr) {
	for i, in := range list {
		if i == shownInstructions && !p.opts.Verbose {
			p.line(fmt.Sprintf("%sand %d more", mark, len(list)-i))
			return
		}
		p.line(mark + withOrigin(in.String(), in))
	}
}

// withOrigin adds an instruction's place in the source program, as a comment.
func withOrigin(text string, in *ir.Instr) string {
	if origin := in.Origin().String(); origin != "" {
		return text + "  ; " + origin
	}
	return text
}

type jsonPipeline struct {
	Steps  int        `json:"steps"`
	Proved int        `json:"proved"`
	Stops  []jsonStop `json:"stops"`
}

type jsonStop struct {
	Step int    `json:"step"`
	Pass string `json:"pass"`
	jsonResult
	Removed []jsonInstruction `json:"removed"`
	Added   []jsonInstruction `json:"added"`
}

type jsonInstruction struct {
	Text   string `json:"text"`
	Origin string `json:"origin,omitempty"`
}

func pipelineJSON(t *pipeline.Trace) jsonPipeline {
	instruction := func(in *ir.Instr) jsonInstruction { return jsonInstruction{in.String(), in.Origin().String()} }
	return jsonPipeline{t.Steps, t.Proved, listOf(t.Stops, func(s pipeline.Stop) jsonStop {
		return jsonStop{s.Number, s.Pass, resultJSON(&s.Result), listOf(s.Removed, instruction), listOf(s.Added, instruction)}
	})}
}
