package semantics

import (
	"slices"

	"fpverify/smt"
)

type combiner = func(s *site, x []Lane) Lane

func reductions() family {
	float := func(f formula) combiner {
		return func(s *site, x []Lane) Lane { return s.compute(x[0].Type, f, x...) }
	}
	all := family{
		"llvm.vector.reduce.fadd":        reduce(inOrder, float(add)),
		"llvm.vector.reduce.fmul":        reduce(inOrder, float(multiply)),
		"llvm.vector.reduce.fmin":        reduce(inAnyOrder, extremum(false, ignore)),
		"llvm.vector.reduce.fmax":        reduce(inAnyOrder, extremum(true, ignore)),
		"llvm.vector.reduce.fminimum":    reduce(inOrder, extremum(false, propagate)),
		"llvm.vector.reduce.fmaximum":    reduce(inOrder, extremum(true, propagate)),
		"llvm.vector.reduce.fminimumnum": reduce(inOrder, extremum(false, ignore)),
		"llvm.vector.reduce.fmaximumnum": reduce(inOrder, extremum(true, ignore)),
	}
	for name, f := range map[string]binary{
		"add": (*smt.Builder).Add, "mul": (*smt.Builder).Mul, "and": and, "or": or, "xor": (*smt.Builder).Xor,
		"smin": smin, "smax": smax, "umin": umin, "umax": umax,
	} {
		all["llvm.vector.reduce."+name] = reduce(inOrder, func(s *site, x []Lane) Lane { return s.integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	return all
}

// reduce combines the lanes of all operands: the start value, if there is one, and the vector.
func reduce(order func(s *site, lanes []Lane, f combiner) Lane, f combiner) operation {
	return func(s *site) Value {
		lanes := slices.Concat(s.args...)
		s.operands = lanes
		result := order(s, lanes, f)
		result.Poison = s.B.False
		return Value{s.checked(result, lanes)}
	}
}

func inOrder(s *site, lanes []Lane, f combiner) Lane {
	result := lanes[0]
	for i, x := range lanes[1:] {
		result.partial = i > 0
		result = f(s, []Lane{result, x})
	}
	return result
}

// inAnyOrder reduces by minnum or maxnum. Order counts only where a lane is signalling: that lane
// may then wipe out any of the others, so the result can be any one lane's number, or NaN.
func inAnyOrder(s *site, lanes []Lane, f combiner) Lane {
	b, extreme, tag := s.B, inOrder(s, lanes, f), s.tag()
	if len(lanes) == 1 {
		return extreme
	}
	signals, found := b.False, b.False
	for _, x := range lanes {
		signals = b.Or(signals, s.signalling(x))
	}
	left := s.decide(tag, Choice{Kind: Order, Index: -1}, extreme.Term.Sort, func(*smt.Term) *smt.Term { return b.And(s.reached, signals) })
	for i, x := range lanes {
		found = b.Or(found, b.Eq(left, s.readFlushed(x, i)))
	}
	return s.deliver(extreme.Type, b.Ite(b.And(signals, found), left, extreme.Term), lanes)
}
