package smt_test

import (
	"context"
	"fmt"
	"math"

	"fpverify/smt"
)

// A square is never below zero, but it can be zero although its root is not.
func Example() {
	b := smt.NewBuilder()
	double := smt.Float(smt.Format{Exp: 11, Prec: 53})
	x, zero := b.Var(double, 0), b.Zero(double)
	square := b.FMul(x, x, smt.RNE)

	negative := smt.Solve(context.Background(), b, b.FLess(square, zero), smt.Budget{})
	fmt.Println("never negative:", negative.Proved, negative.Record.Steps())

	vanishes := smt.Solve(context.Background(), b, b.And(b.FLess(zero, x), b.FEqual(square, zero)), smt.Budget{})
	root := math.Float64frombits(vanishes.Model.Vars[x].Big().Uint64())
	fmt.Println("underflows:", root > 0 && root*root == 0)
	// Output:
	// never negative: true [abstraction]
	// underflows: true
}
