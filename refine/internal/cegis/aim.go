package cegis

import (
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Aim returns terms for the source's choices by which one of its lanes is likely to give the target's.
func Aim(e *proof.Encoding, source, target semantics.Lane) func(*smt.Term) *smt.Term {
	m := &Mirror{}
	m.Substitution = e.B.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term { return m.choose(e, v, m.Substitution) })
	lanes := &semantics.Observation{Source: semantics.Value{source}, Target: semantics.Value{target}}
	return (&decider{e: e, mirror: m}).guess([]proof.Obligation{{Observation: lanes}}, nil).Of
}
