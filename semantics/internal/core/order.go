package core

import (
	"strconv"

	"fpverify/smt"
)

// newest holds, for a float, the ID of the newest variable that it is computed from.
type newest map[*smt.Term]int32

// Rank compares two operands of an operation that commutes, so that both runs take them in one order
// however they are written. As a rule that goes by the age of their terms. Under Scenario.OwnVariables
// that differs between the runs, so only what a loop carries is told from the rest.
func (w *World) Rank(x, y *smt.Term) int {
	if w.WrittenOrder {
		return 0
	}
	if !w.OwnVariables {
		return int(x.ID - y.ID)
	}
	known := Part[newest](&w.WorldParts)
	if *known == nil {
		*known = newest{}
	}
	return int(known.in(x) - known.in(y))
}

func (known newest) in(t *smt.Term) int32 {
	switch {
	case !t.Sort.IsFloat():
		return 0
	case t.Op == smt.OpVar:
		return t.ID
	case t.Op == smt.OpIte:
		return known.in(t.Args[2]) // the other arm may be a store that a load does not meet after all
	}
	id, found := known[t]
	if !found {
		for _, arg := range t.Args {
			id = max(id, known.in(arg))
		}
		known[t] = id
	}
	return id
}

// The functions that Extremum applies have names that start so.
const (
	MinimumName = "an unordered minimum"
	MaximumName = "an unordered maximum"
)

// Extremum returns IEEE's minimumNumber or maximumNumber as an uninterpreted function. A proof may rely on
// its being associative, commutative and idempotent, with NaN as its identity.
func (w *World) Extremum(greatest bool, x, y *smt.Term) *smt.Term {
	f, name := x.Format(), MinimumName
	if greatest {
		name = MaximumName
	}
	return w.Apply(smt.Function{
		Name: name + Detail + strconv.Itoa(f.Prec), Result: x.Sort, Marks: Input | Approximate,
		Guess: func(args []smt.Value) smt.Value {
			if f.IsNaN(args[0].Bits) || !f.IsNaN(args[1].Bits) && f.Less(args[0].Bits, args[1].Bits) == greatest {
				return args[1]
			}
			return args[0]
		},
	}, x, y)
}
