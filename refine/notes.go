package refine

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// addNotes tells how the verdict depends on the points that LLVM leaves open.
func (c *checker) addNotes(p pair, r *verdict.Result) {
	if c.VerdictOnly || c.Inputs != nil {
		return
	}
	c.VerdictOnly = true
	c.prover.Hurry()
	config := c.Config
	config.NaN = semantics.NaNModel(r.NaN)
	if r.NaN == "" || r.NaN == "all" {
		config.NaN = c.NaN
	}
	switch {
	case r.Verdict == verdict.Invalid && r.Example != nil:
		r.Notes = append(r.Notes, c.switchNotes(p, config, r.Example)...)
		r.Notes = append(r.Notes, c.flagNote(p, config)...)
	case r.Verdict.Holds() && c.Notes && config.NaN != semantics.DropPayload && p.has(isCast):
		config.NaN = semantics.DropPayload
		if dropped := c.underConfig(p, config); dropped.Verdict == verdict.Invalid && dropped.Example != nil {
			r.Notes = append(r.Notes, "The proof rests on a NaN's payload surviving a cast: under --nan=drop-payload it fails"+inputsOf(dropped.Example)+".")
		}
	}
}

func isCast(in *ir.Instr) bool { return in.Op == "fpext" || in.Op == "fptrunc" }

// switchNotes names each switch under which an invalid pair holds.
func (c *checker) switchNotes(p pair, config semantics.Config, x *verdict.Example) (notes []string) {
	try := func(relevant bool, flag string, change func(*semantics.Config)) bool {
		changed := config
		change(&changed)
		if relevant = relevant && c.underConfig(p, changed).Verdict.Holds(); relevant {
			notes = append(notes, "It holds under "+flag+".")
		}
		return relevant
	}
	nsz := p.has(func(in *ir.Instr) bool { return in.Flags&ir.NSZ != 0 })
	try(nsz && !config.NSZResults, "--nsz=results, the rule of LLVM 22", func(c *semantics.Config) { c.NSZResults = true })
	try(semantics.MayFlush(p.source) && !config.MayFlushInputs, "--flush-inputs=may", func(c *semantics.Config) { c.MayFlushInputs = true })
	chosePayload := func(c verdict.Choice) bool { return c.What == "NaN payload" }
	if slices.ContainsFunc(slices.Concat(x.Source.Choices, x.Target.Choices), chosePayload) {
		models := []semantics.NaNModel{semantics.X86, semantics.AnyPayload}
		if config.NaN == semantics.DropPayload {
			models = []semantics.NaNModel{semantics.Generic}
		}
		for _, model := range models {
			if try(model != config.NaN, "--nan="+string(model), func(c *semantics.Config) { c.NaN = model }) {
				break
			}
		}
	}
	return notes
}

func inputsOf(x *verdict.Example) string {
	var inputs []string
	for _, in := range x.Inputs {
		var lanes []string
		for _, lane := range in.Value.Scalars() {
			if lane.Poison {
				lanes = append(lanes, "poison")
			} else {
				lanes = append(lanes, fmt.Sprintf("0x%0*x", (lane.Type.Bits+3)/4, lane.Bits))
			}
		}
		inputs = append(inputs, in.Name+" = "+strings.Join(lanes, " "))
	}
	if inputs == nil {
		return ""
	}
	return " for " + strings.Join(inputs, ", ")
}
