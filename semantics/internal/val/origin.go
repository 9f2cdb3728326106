package val

import (
	"fpverify/internal/ir"
	"fpverify/smt"
)

// An Origin is the operation that computed a lane. Lanes have one only under Scenario.Origins.
type Origin struct {
	// Op is an opcode, a MathFunction, or an intrinsic's name without "llvm." and types.
	Op       string
	Operands []Lane
	// Cond is what a select chooses its first operand by. Where paths join there is a select too,
	// which has no other field.
	Cond *smt.Term

	Function *ir.Function
	Instr    *ir.Instr
	Lane     int
	Reached  *smt.Term
	// SetsErrno is set for a call to libm that may.
	SetsErrno bool

	Term *smt.Term
}

// Origin returns the operation that computed the lane, or nil.
func (x Lane) Origin() *Origin {
	if x.origin == nil || x.origin.Term != x.Term {
		return nil
	}
	return x.origin
}

// joined gives the float that choose made of x and y its origin.
func (w *Builder) joined(result Lane, cond *smt.Term, x, y Lane) Lane {
	if result.origin = nil; w.Shape.Origins && result.IsFloat() {
		result.origin = &Origin{Op: "select", Operands: []Lane{x, y}, Cond: cond, Term: result.Term}
	}
	return result
}

// From returns the lane with that origin.
func (x Lane) From(o Origin) Lane {
	o.Term, x.origin = x.Term, &o
	return x
}
