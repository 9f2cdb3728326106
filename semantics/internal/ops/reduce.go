package ops

import (
	"slices"

	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

type combiner = func(s *core.Site, x []val.Lane) val.Lane

func init() {
	float := func(f Formula) combiner {
		return func(s *core.Site, x []val.Lane) val.Lane { return Compute(s, x[0].Type, f, x...) }
	}
	all := core.Family{
		"llvm.vector.reduce.fadd":        {Run: reduce(inOrder, float(add)), Type: "e:eX"},
		"llvm.vector.reduce.fmul":        {Run: reduce(inOrder, float(multiply)), Type: "e:eX"},
		"llvm.vector.reduce.fmin":        {Run: reduceToExtremum(inAnyOrder, false, ignore), Type: "e:X"},
		"llvm.vector.reduce.fmax":        {Run: reduceToExtremum(inAnyOrder, true, ignore), Type: "e:X"},
		"llvm.vector.reduce.fminimum":    {Run: reduceToExtremum(inOrder, false, propagate), Type: "e:X"},
		"llvm.vector.reduce.fmaximum":    {Run: reduceToExtremum(inOrder, true, propagate), Type: "e:X"},
		"llvm.vector.reduce.fminimumnum": {Run: reduceToExtremum(inOrder, false, ignore)},
		"llvm.vector.reduce.fmaximumnum": {Run: reduceToExtremum(inOrder, true, ignore)},
	}
	for name, f := range map[string]binary{
		"add": (*smt.Builder).Add, "mul": (*smt.Builder).Mul, "and": and, "or": or, "xor": (*smt.Builder).Xor,
		"smin": smin, "smax": smax, "umin": umin, "umax": umax,
	} {
		all["llvm.vector.reduce."+name] = core.Description{Type: "e:N", Run: reduce(inOrder, func(s *core.Site, x []val.Lane) val.Lane { return s.Integer(f(s.B, x[0].Term, x[1].Term)) })}
	}
	Define(all)
}

// reduce combines the lanes of all operands: the start value, if there is one, and the vector.
func reduce(order func(s *core.Site, lanes []val.Lane, f combiner) val.Lane, f combiner) core.Operation {
	return func(s *core.Site) val.Value {
		lanes := slices.Concat(s.Args...)
		s.Operands = lanes
		result := order(s, lanes, f)
		result.Poison = s.B.False
		return val.Value{s.Checked(result, lanes)}
	}
}

// reduceToExtremum reduces in no given order. So where results may be flushed, so may any lane that
// wins over another before it meets a third.
func reduceToExtremum(order func(*core.Site, []val.Lane, combiner) val.Lane, greatest bool, policy nanPolicy) core.Operation {
	return reduce(func(s *core.Site, lanes []val.Lane, f combiner) val.Lane {
		b, mode := s.B, s.DenormalMode(lanes[0].Type).Output
		if len(lanes) < 3 || mode.Active == b.False {
			return order(s, lanes, f)
		}
		flushed := slices.Clone(lanes)
		for i, x := range lanes {
			wins := b.False
			for j, y := range lanes {
				loses := b.FLess(y.Term, x.Term)
				if greatest {
					loses = b.FLess(x.Term, y.Term)
				}
				wins = b.Or(wins, b.And(b.Truth(i != j), b.Not(loses)))
			}
			flushed[i].Term = b.Ite(wins, s.Flush(x.Term, mode, false, i), x.Term)
		}
		return order(s, flushed, f)
	}, extremum(greatest, policy))
}

func inOrder(s *core.Site, lanes []val.Lane, f combiner) val.Lane {
	result := lanes[0]
	for i, x := range lanes[1:] {
		result.Partial = i > 0
		result = f(s, []val.Lane{result, x})
	}
	return result
}

// inAnyOrder reduces by minnum or maxnum. Order counts only where a lane is signalling: that lane
// may then wipe out any of the others, so the result can be any one lane's number, or NaN.
func inAnyOrder(s *core.Site, lanes []val.Lane, f combiner) val.Lane {
	b, extreme, tag := s.B, inOrder(s, lanes, f), s.Tag()
	if len(lanes) == 1 {
		return extreme
	}
	signals, found := b.False, b.False
	for _, x := range lanes {
		signals = b.Or(signals, s.Signalling(x))
	}
	left := s.Decide(tag, core.Choice{Kind: core.Order, Index: -1}, extreme.Term.Sort, func(*smt.Term) *smt.Term { return b.And(s.Reached, signals) })
	for i, x := range lanes {
		found = b.Or(found, b.Eq(left, ReadFlushed(s, x, i)))
	}
	return deliver(s, extreme.Type, b.Ite(b.And(signals, found), left, extreme.Term), lanes)
}
