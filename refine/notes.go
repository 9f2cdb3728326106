package refine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// notes tells how a verdict depends on the points that LLVM leaves open.
func notes(task proof.Task, r verdict.Result) []string {
	if task.Options.VerdictOnly || task.Options.Inputs != nil {
		return nil
	}
	task = task.Aside().Within(smt.Quick)
	task.Options.VerdictOnly, task.Options.AllNaNModels = true, false
	if r.NaN != "" && r.NaN != "all" {
		task.NaN = semantics.NaNModel(r.NaN)
	}
	switch {
	case r.Verdict == verdict.Invalid && r.Example != nil:
		if r.Example.Source.Omitted > 0 || len(r.Example.Source.Trips) > 0 && len(r.Example.Source.Steps) == 0 {
			return nil // each note would take another long run
		}
		var all []string
		task.Attempt(func(task proof.Task) proof.Outcome {
			if all = switchNotes(task, r.Example); len(r.Example.Source.Trips) == 0 || len(r.Example.Source.Steps) <= budget.NotedLoopSteps {
				all = append(all, fastmath.Note(task)...)
			}
			return proof.Outcome{}
		}, budget.NoteTerms, budget.NoteTicks)
		return all
	case r.Verdict.Holds() && task.Options.Notes && task.NaN != semantics.DropPayload && task.Has(isCast):
		task.NaN = semantics.DropPayload
		if dropped := strategy.Run(task); dropped.Verdict == verdict.Invalid && dropped.Example != nil {
			return []string{"The proof rests on a NaN's payload surviving a cast: under --nan=drop-payload it fails" + inputsOf(dropped.Example) + "."}
		}
	}
	return nil
}

func isCast(in *ir.Instr) bool { return in.Op == "fpext" || in.Op == "fptrunc" }

// switchNotes names each switch under which an invalid pair holds.
func switchNotes(task proof.Task, x *verdict.Example) (notes []string) {
	try := func(relevant bool, flag string, change func(*semantics.Config)) bool {
		changed := task
		change(&changed.Config)
		if relevant = relevant && strategy.Run(changed).Verdict.Holds(); relevant {
			notes = append(notes, "It holds under "+flag+".")
		}
		return relevant
	}
	nsz := task.Has(func(in *ir.Instr) bool { return in.Flags&ir.NSZ != 0 })
	try(nsz && !task.NSZResults, "--nsz=results, the rule of LLVM 22", func(c *semantics.Config) { c.NSZResults = true })
	try(semantics.MayFlush(task.Source) && !task.MayFlushInputs, "--flush-inputs=may", func(c *semantics.Config) { c.MayFlushInputs = true })
	scalable := slices.ContainsFunc(x.Environment, func(s verdict.Setting) bool {
		n, _ := strconv.Atoi(s.Value)
		return s.Name == "vscale" && n&(n-1) != 0
	})
	try(scalable && !task.VscalePowerOfTwo, "--vscales=power-of-two, the rule of LLVM's trunk", func(c *semantics.Config) { c.VscalePowerOfTwo = true })
	poisoned := slices.ContainsFunc(x.Environment, func(s verdict.Setting) bool {
		return s.Cell != nil && slices.ContainsFunc(s.Cell.Value.Scalars(), func(lane verdict.Value) bool { return lane.Poison })
	})
	try(poisoned && !task.NoPoisonInputs, "--disable-poison-input", func(c *semantics.Config) { c.NoPoisonInputs = true })
	if slices.ContainsFunc(slices.Concat(x.Source.Choices, x.Target.Choices), verdict.Choice.IsPayload) {
		models := []semantics.NaNModel{semantics.X86, semantics.AnyPayload}
		if task.NaN == semantics.DropPayload {
			models = []semantics.NaNModel{semantics.Generic}
		}
		for _, model := range models {
			if try(model != task.NaN, "--nan="+string(model), func(c *semantics.Config) { c.NaN = model }) {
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
