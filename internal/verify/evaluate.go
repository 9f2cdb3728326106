package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/prove"
	"fpverify/internal/semantics"
	"fpverify/internal/smt"
)

// An Evaluation is all that one function can do on given arguments. What else it depends on, such
// as memory or a dynamic denormal mode, may be anything.
type Evaluation struct {
	NaN    semantics.NaNModel
	Vscale int // 0 if it plays no part
	// Steps holds the instructions that may give a value, in the order of execution.
	Steps []StepSet
	// Abridged is set if Steps leaves out the later executions of an instruction.
	Abridged bool
	Faults   []Fault
	// Result is what a run without undefined behaviour returns, if any does.
	Result  Set
	Returns bool
	// Cut is set if a run may go on past the bound on loops.
	Cut bool
}

// A StepSet holds what one execution of an instruction can give.
type StepSet struct {
	Instr *ir.Instr
	Set   Set
}

// A Fault is undefined behaviour that some runs have, or all.
type Fault struct {
	Instr  *ir.Instr // nil on entry
	Why    string
	Always bool
}

// Evaluate runs f on opts.Inputs with every choice that the semantics leave open. A vscale of 0
// stands for the least that f allows. It starts no solver.
func Evaluate(ctx context.Context, f *ir.Function, vscale int, opts Options) (_ *Evaluation, err error) {
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
	defer func() {
		cancel()
		if fault := recover(); fault != nil {
			err = errorOf(fault)
		}
	}()
	c := &checker{Options: opts}
	c.start(ctx, prove.Options{Cores: 1})
	c.prover.Hurry()
	evaluation, err := c.evaluate(f, vscale)
	if err = cmp.Or(err, c.prover.Err()); err != nil {
		stopped := c.undecided(err)
		if evaluation, err = nil, errors.New(stopped.Reason); stopped.Verdict == Unsupported {
			err = fmt.Errorf("not modelled: %w", err)
		}
	}
	workspaces.Put(c.workspace)
	return evaluation, err
}

func (c *checker) evaluate(f *ir.Function, vscale int) (*Evaluation, error) {
	least, _ := semantics.VscaleRange(f)
	scenario := semantics.Scenario{Config: c.Config, Vscale: cmp.Or(vscale, least)}
	scenario.UndefInputs = slices.ContainsFunc(c.Inputs, func(v Value) bool {
		return v.Undef || slices.ContainsFunc(v.Scalars(), func(lane Value) bool { return lane.Undef })
	})
	c.terms.Reset(false)
	w, err := semantics.NewWorld(c.terms, scenario, f)
	if err != nil {
		return nil, err
	}
	if err = fixInputs(w, append([]Value{}, c.Inputs...)); err != nil {
		return nil, err
	}
	run, err := w.Run(f, semantics.Source)
	if err != nil {
		return nil, err
	}

	b, l := w.B, c.newLister(&encoding{World: w, src: run}, func(t *smt.Term) *smt.Term { return t })
	out := &Evaluation{NaN: w.NaN, Faults: c.faults(run), Cut: !c.impossible(b, run.Cut)}
	if w.Scalable {
		out.Vscale = w.Vscale
	}
	visits := make(map[*ir.Instr]int)
	for _, s := range stepsBefore(run, out.Faults) {
		if visits[s.Instr] == w.Unroll {
			out.Abridged = true
		} else if c.prover.Err() == nil && !c.impossible(b, s.Reached) {
			visits[s.Instr]++
			out.Steps = append(out.Steps, StepSet{s.Instr, l.set(s.Value, s.Reached)})
		}
	}
	returns := b.And(run.Returns, b.Not(run.UB), b.Not(run.Cut))
	if out.Returns = !c.impossible(b, returns); out.Returns {
		out.Result = l.set(run.Result, returns)
	}
	return out, nil
}

// faults lists the undefined behaviour that can happen, up to the first that must.
func (c *checker) faults(run *semantics.Run) (faults []Fault) {
	for _, f := range run.Faults {
		if c.impossible(run.B, f.When) {
			continue
		}
		fault := Fault{f.Instr, f.Why, c.impossible(run.B, run.B.Not(f.When))}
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
func stepsBefore(run *semantics.Run, faults []Fault) []semantics.Step {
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
