package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"fpverify/internal/advice"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// ClassesText returns the account of one function's classes. A quiet one has no witnesses.
func ClassesText(a *advice.Classes, opts Options) []byte {
	p, f := page{opts: opts}, a.Function
	p.styled(color.Bold, fmt.Sprintf("%s:%d: @%s", f.Module.File, f.Pos.Line, f.Name))
	if a.Problem != "" {
		p.styled(color.FgYellow, "ERROR: "+a.Problem)
	} else if len(a.Results) == 0 {
		p.line("no floating-point result")
	}
	for _, r := range a.Results {
		p.classes(&r)
	}
	written, disputed := "Written: "+nofpclass(a.Written), ir.ClassNames(a.Disputed)
	switch a.Judgement {
	case advice.Wrong:
		p.styled(color.FgRed, written+" is wrong: "+disputed+" can occur")
	case advice.Exact:
		p.styled(color.FgGreen, written+" is exact")
	case advice.Weaker:
		p.styled(color.FgCyan, written+" is weaker than it could be: add "+disputed)
	case advice.Unsettled:
		p.styled(color.FgYellow, written+" is undecided, as is "+disputed)
	}
	return p.text
}

func nofpclass(mask uint64) string {
	if mask == 0 {
		return "no class is excluded"
	}
	return "nofpclass(" + ir.ClassNames(mask) + ")"
}

func (p *page) classes(r *advice.ClassResult) {
	p.line(fmt.Sprintf("%s (%s): %s", r.Place, r.Type, nofpclass(r.Never)))
	if !p.opts.Quiet {
		for _, w := range r.Witnesses {
			p.line(fmt.Sprintf("  %-5s  %s", ir.ClassNames(w.Class), witnessText(&w)))
		}
	}
	if r.Undecided != 0 {
		p.styled(color.FgYellow, "Undecided: "+ir.ClassNames(r.Undecided)+": "+r.Reason)
	}
	p.each("Assumes: ", r.Assumes)
	p.each("WARNING: ", r.Warnings)
}

func witnessText(w *advice.Witness) string {
	given := listOf(w.Inputs, func(n verdict.Named) string { return n.Name + " = " + display.Value(n.Value) })
	for _, setting := range w.Environment {
		given = append(given, setting.Name+" = "+setting.Value)
	}
	text := display.Value(w.Value)
	if len(given) > 0 {
		text += " for " + strings.Join(given, ", ")
	}
	for _, choice := range w.Choices {
		if !choice.IsSignOfNaN() && !choice.IsPayload() { // the bits show those
			text += "; choice at " + display.Choice(choice)
		}
	}
	return text
}

type jsonClasses struct {
	Function string            `json:"function"`
	File     string            `json:"file"`
	Line     int               `json:"line"`
	Decided  bool              `json:"decided"`
	Reason   string            `json:"reason,omitempty"`
	Results  []jsonClassResult `json:"results"`
	Written  *jsonWritten      `json:"written,omitempty"`
}

type jsonWritten struct {
	NoFPClass string           `json:"nofpclass"`
	Judgement advice.Judgement `json:"judgement"`
	Classes   string           `json:"classes"`
}

type jsonClassResult struct {
	Place     string        `json:"place"`
	Type      string        `json:"type"`
	NoFPClass string        `json:"nofpclass"`
	Mask      uint64        `json:"mask"`
	Undecided string        `json:"undecided"`
	Reason    string        `json:"reason"`
	Assumes   []string      `json:"assumes"`
	Warnings  []string      `json:"warnings"`
	Witnesses []jsonWitness `json:"witnesses"`
}

type jsonWitness struct {
	Class       string        `json:"class"`
	Value       jsonValue     `json:"value"`
	Inputs      []jsonValue   `json:"inputs"`
	Environment []jsonSetting `json:"environment"`
	Choices     []jsonChoice  `json:"choices"`
}

// ClassesJSON returns one function's classes as one object on one line.
func ClassesJSON(a *advice.Classes) ([]byte, error) {
	f := a.Function
	record := jsonClasses{f.Name, f.Module.File, f.Pos.Line, a.Decided(), a.Problem, listOf(a.Results, classResultJSON), nil}
	if a.Judgement != "" {
		record.Written = &jsonWritten{ir.ClassNames(a.Written), a.Judgement, ir.ClassNames(a.Disputed)}
	}
	return json.Marshal(record)
}

func classResultJSON(r advice.ClassResult) jsonClassResult {
	return jsonClassResult{
		Place: r.Place, Type: r.Type.String(), NoFPClass: ir.ClassNames(r.Never), Mask: r.Never,
		Undecided: ir.ClassNames(r.Undecided), Reason: r.Reason, Assumes: stringList(r.Assumes), Warnings: stringList(r.Warnings),
		Witnesses: listOf(r.Witnesses, func(w advice.Witness) jsonWitness {
			x := exampleJSON(&verdict.Example{Inputs: w.Inputs, Environment: w.Environment, Target: verdict.Run{Choices: w.Choices}})
			return jsonWitness{ir.ClassNames(w.Class), valueJSON("", w.Value), x.Inputs, x.Environment, x.Target.Choices}
		}),
	}
}
