package core

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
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
	Source, Target val.Value
	// Object and Offset are the place, if it is memory at the return.
	Object, Offset *smt.Term
}
