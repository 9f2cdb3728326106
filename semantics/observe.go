package semantics

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// An Observation is something that a caller can see of both runs. Where When holds, each lane of
// Target must refine that of Source.
type Observation struct {
	// Kind is "value", "memory" or "call".
	Kind string
	// Place names it for a reader.
	Place          string
	When           *smt.Term
	Type           *ir.Type
	Source, Target Value
}

// Observe lists what must agree between two runs, undefined behaviour aside.
func (w *World) Observe(source, target *Run) (all []Observation, err error) {
	defer catchUnsupported(&err)
	all = []Observation{{"value", "return value", w.B.And(source.Returns, target.Returns), w.source.Ret, source.Result, target.Result}}
	all = append(all, w.compareStatus(source.status, target.status, w.B.And(source.Returns, target.Returns), "")...)
	c := comparison{World: w, source: source, target: target, all: all}
	c.effects()
	c.loops()
	if all = c.all; w.ObserveTwice {
		for i, o := range all {
			o.Source, o.Target = source.useAgain(o.Source, i), target.useAgain(o.Target, i)
			all = append(all, o)
		}
	}
	return all, nil
}

func (r *Run) useAgain(v Value, index int) Value {
	s := site{frame: &frame{Run: r}}
	return s.rename(v, runKey.with(int(r.Side), index, -1), false)
}
