// Package algebra reads floating-point expressions as real arithmetic. It decides whether two are
// equal over the reals, and which flags the steps from one to the other need.
package algebra

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
)

// The operations of an Expr, beside the functions that IsFunction knows.
const (
	Atom     = "atom"
	Constant = "constant"
	Neg      = "neg"
	Abs      = "fabs"
	Convert  = "convert" // an integer to a float
	Add      = "add"
	Mul      = "mul"
	Div      = "div"
	FMA      = "fma"
)

// An Expr is a real expression. Two atoms are the same only if they are one pointer.
type Expr struct {
	Op    string
	Args  []*Expr
	Value *big.Float // of a constant, which is finite
	// Precision is the number of bits that an operation rounds to, or 0 if it is exact.
	Precision int
	Flags     ir.Flags
	// What is known of an atom. Free ones take every value, whatever the others are.
	Integer, NonNegative, Free bool
}

// isStep reports whether e is arithmetic that rounds its result.
func (e *Expr) isStep() bool { return e.Precision > 0 && e.Op != Convert }

// parts returns each subexpression once, e included.
func (e *Expr) parts() []*Expr {
	all, seen := []*Expr{e}, map[*Expr]bool{e: true}
	for i := 0; i < len(all); i++ {
		for _, arg := range all[i].Args {
			if !seen[arg] {
				all, seen[arg] = append(all, arg), true
			}
		}
	}
	return all
}

// Contains reports whether part is e, or lies within it.
func (e *Expr) Contains(part *Expr) bool { return slices.Contains(e.parts(), part) }

// unnegated returns e without the negations at its root.
func (e *Expr) unnegated() *Expr {
	for e.Op == Neg {
		e = e.Args[0]
	}
	return e
}

func (e *Expr) isZero() bool { return e.unnegated().Op == Constant && e.unnegated().Value.Sign() == 0 }

// isUnit reports whether e is the constant 1 or -1.
func (e *Expr) isUnit() bool {
	e = e.unnegated()
	return e.Op == Constant && new(big.Float).Abs(e.Value).Cmp(big.NewFloat(1)) == 0
}

// alike reports whether two expressions are one, or constants of one size, but for negations.
func alike(x, y *Expr) bool {
	x, y = x.unnegated(), y.unnegated()
	return x == y || x.Op == Constant && y.Op == Constant && new(big.Float).Abs(x.Value).Cmp(new(big.Float).Abs(y.Value)) == 0
}

// repeats reports whether two expressions, but for negations, are one operation on the same operands.
func repeats(x, y *Expr) bool {
	if x, y = x.unnegated(), y.unnegated(); alike(x, y) || x.Op != y.Op || len(x.Args) == 0 {
		return alike(x, y)
	}
	same := func(x, y *Expr) bool { return alike(x, y) && x.isNegative() == y.isNegative() }
	return slices.EqualFunc(x.Args, y.Args, same) || (x.Op == Add || x.Op == Mul) && same(x.Args[0], y.Args[1]) && same(x.Args[1], y.Args[0])
}

// isNegative reports whether e is written with a minus sign.
func (e *Expr) isNegative() bool {
	if e.Op == Neg {
		return !e.Args[0].isNegative()
	}
	return e.Op == Constant && e.Value.Signbit()
}
