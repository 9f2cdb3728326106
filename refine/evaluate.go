package refine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// Evaluate runs f on opts.Inputs with every choice that the semantics leave open. A vscale of 0
// stands for the least that f allows. It starts no solver.
func Evaluate(ctx context.Context, f *ir.Function, vscale int, opts verdict.Options) (_ *verdict.Evaluation, err error) {
	opts.Timeout = cmp.Or(opts.Timeout, verdict.DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout)
	defer func() {
		cancel()
		if fault := recover(); fault != nil {
			err = errorOf(fault)
		}
	}()
	c := &checker{Options: opts}
	c.start(ctx, smt.Options{Cores: 1})
	c.prover.Hurry()
	evaluation, err := c.evaluate(f, vscale)
	if err = cmp.Or(err, c.prover.Err()); err != nil {
		stopped := c.undecided(err)
		if evaluation, err = nil, errors.New(stopped.Reason); stopped.Verdict == verdict.Unsupported {
			err = fmt.Errorf("not modelled: %w", err)
		}
	}
	workspaces.Put(c.workspace)
	return evaluation, err
}

func (c *checker) evaluate(f *ir.Function, vscale int) (*verdict.Evaluation, error) {
	least, _ := semantics.VscaleRange(f)
	scenario := semantics.Scenario{Config: c.Config, Vscale: cmp.Or(vscale, least)}
	scenario.UndefInputs = slices.ContainsFunc(c.Inputs, func(v verdict.Value) bool {
		return v.Undef || slices.ContainsFunc(v.Scalars(), func(lane verdict.Value) bool { return lane.Undef })
	})
	c.terms.Reset(false)
	w, err := semantics.NewWorld(c.terms, scenario, f)
	if err != nil {
		return nil, err
	}
	if err = fixInputs(w, append([]verdict.Value{}, c.Inputs...)); err != nil {
		return nil, err
	}
	run, err := w.Run(f, semantics.Source)
	if err != nil {
		return nil, err
	}

	b, l := w.B, c.newLister(&encoding{World: w, src: run}, func(t *smt.Term) *smt.Term { return t })
	out := &verdict.Evaluation{NaN: w.NaN, Faults: c.faults(run), Cut: !c.impossible(b, run.Cut)}
	if w.Scalable {
		out.Vscale = w.Vscale
	}
	visits := make(map[*ir.Instr]int)
	for _, s := range stepsBefore(run, out.Faults) {
		if visits[s.Instr] == w.Unroll {
			out.Abridged = true
		} else if c.prover.Err() == nil && !c.impossible(b, s.Reached) {
			visits[s.Instr]++
			out.Steps = append(out.Steps, verdict.StepSet{Instr: s.Instr, Set: l.set(s.Value, s.Reached)})
		}
	}
	returns := b.And(run.Returns, b.Not(run.UB), b.Not(run.Cut))
	if out.Returns = !c.impossible(b, returns); out.Returns {
		out.Result = l.set(run.Result, returns)
	}
	return out, nil
}

// faults lists the undefined behaviour that can happen, up to the first that must.
func (c *checker) faults(run *semantics.Run) (faults []verdict.Fault) {
	for _, f := range run.Faults {
		if c.impossible(run.B, f.When) {
			continue
		}
		fault := verdict.Fault{Instr: f.Instr, Why: f.Why, Always: c.impossible(run.B, run.B.Not(f.When))}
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
