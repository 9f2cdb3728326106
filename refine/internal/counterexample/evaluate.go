package counterexample

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Evaluate runs the task's source on its inputs, with every choice that the semantics leave open.
func Evaluate(task proof.Task) (*verdict.Evaluation, error) {
	f, scenario := task.Source, task.Scenario
	least, _ := semantics.VscaleRange(f)
	scenario.Vscale = cmp.Or(scenario.Vscale, least)
	scenario.UndefInputs = slices.ContainsFunc(task.Options.Inputs, func(v verdict.Value) bool {
		return v.Undef || slices.ContainsFunc(v.Scalars(), func(lane verdict.Value) bool { return lane.Undef })
	})
	w, err := semantics.NewWorld(task.Terms(), scenario, f)
	if err != nil {
		return nil, err
	}
	if err = proof.FixInputs(w, append([]verdict.Value{}, task.Options.Inputs...)); err != nil {
		return nil, err
	}
	run, err := w.Run(f, semantics.Source)
	if err != nil {
		return nil, err
	}

	b, l := w.B, newLister(task, &proof.Encoding{World: w, Src: run}, func(t *smt.Term) *smt.Term { return t })
	out := &verdict.Evaluation{NaN: w.NaN, Faults: faultsOf(task, run), Cut: !task.Impossible(b, run.Cut)}
	if w.Scalable {
		out.Vscale = w.Vscale
	}
	visits := make(map[*ir.Instr]int)
	for _, s := range stepsBefore(run, out.Faults) {
		if visits[s.Instr] == w.Unroll {
			out.Abridged = true
		} else if task.Err() == nil && !task.Impossible(b, s.Reached) {
			visits[s.Instr]++
			out.Steps = append(out.Steps, verdict.StepSet{Instr: s.Instr, Set: l.set(s.Value, s.Reached)})
		}
	}
	returns := b.And(run.Returns, b.Not(run.UB), b.Not(run.Cut))
	if out.Returns = !task.Impossible(b, returns); out.Returns {
		out.Result = l.set(run.Result, returns)
	}
	return out, nil
}

// faultsOf lists the undefined behaviour that can happen, up to the first that must.
func faultsOf(task proof.Task, run *semantics.Run) (faults []verdict.Fault) {
	for _, f := range run.Faults {
		if task.Impossible(run.B, f.When) {
			continue
		}
		fault := verdict.Fault{Instr: f.Instr, Why: f.String(), Always: task.Impossible(run.B, run.B.Not(f.When))}
		if !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
		if fault.Always {
			break
		}
	}
	return faults
}

// stepsBefore leaves out the steps that follow certain undefined behaviour. In a loop, it keeps
// only those before the faulty instruction is first reached.
func stepsBefore(run *semantics.Run, faults []verdict.Fault) []semantics.Step {
	if len(faults) == 0 || !faults[len(faults)-1].Always {
		return run.Steps
	}
	faulty := faults[len(faults)-1].Instr
	if faulty == nil {
		return nil
	}
	if end := slices.IndexFunc(run.Steps, func(s semantics.Step) bool { return s.Instr.ID >= faulty.ID }); end >= 0 {
		return run.Steps[:end]
	}
	return run.Steps
}
