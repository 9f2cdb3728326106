package semantics

import (
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/constrained"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/permission"
	"fpverify/semantics/internal/unsupported"
)

// Observe lists what must agree between two runs, undefined behaviour aside.
func (w *World) Observe(source, target *Run) (all []Observation, err error) {
	defer unsupported.Catch(&err)
	all = []Observation{{Kind: "value", Place: "return value", When: w.B.And(source.Returns, target.Returns), Type: w.Source.Ret, Source: source.Result, Target: target.Result}}
	all = append(all, w.CompareStatus(source.Status, target.Status, w.B.And(source.Returns, target.Returns), "")...)
	c := &memory.Comparison{Objects: w.objects(), Source: source.memory, Target: target.memory, Observations: all}
	calls.Effects(c, w.B.Not(target.Cut))
	permission.Compare(source.Run, target.Run)
	constrained.Compare(source.Run, target.Run)
	if all = c.Observations; w.ObserveTwice {
		for i, o := range all {
			o.Source, o.Target = source.UseAgain(o.Source, i), target.UseAgain(o.Target, i)
			all = append(all, o)
		}
	}
	return all, nil
}
