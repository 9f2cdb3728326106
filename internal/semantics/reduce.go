package semantics

import (
	"math/bits"
	"slices"

	"fpverify/internal/smt"
)

type combiner = func(s *site, x []Lane) Lane

func reductions() family {
	float := func(f formula) combiner {
		return func(s *site, x []Lane) Lane { return s.compute(x[0].Type, f, x...) }
	}
	all := family{
		"llvm.vector.reduce.fadd":        reduce(inOrder, float(add)),
		"llvm.vector.reduce.fmul":        reduce(inOrder, float(multiply)),
		"llvm.vector.reduce.fmin":        reduce(inAnyOrder, extremum(false, ignoreUnlessSignal)),
		"llvm.vector.reduce.fmax":        reduce(inAnyOrder, extremum(true, ignoreUnlessSignal)),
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
	for _, x := range lanes[1:] {
		result = f(s, []Lane{result, x})
	}
	return result
}

// maxReorderedLanes limits a reduction in any order, whose terms grow with the square.
const maxReorderedLanes = 64

// inAnyOrder combines, again and again, any two of the values that are left.
func inAnyOrder(s *site, lanes []Lane, f combiner) Lane {
	if len(lanes) > maxReorderedLanes {
		unsupported("a reduction in any order of over %d lanes", maxReorderedLanes)
	}
	b, left := s.B, slices.Clone(lanes)
	for i := range left {
		left[i].Poison = b.False
	}
	// bringForward swaps left[at] with a later value, or leaves it.
	bringForward := func(at int) {
		width := bits.Len(uint(len(left) - at - 1))
		c := Choice{Kind: Order, Index: 2*len(left) + at, Subject: lanes[0].Term}
		distance := s.decide(s.tag(), c, smt.BitVec(width), func(v *smt.Term) *smt.Term { return b.And(s.reached, b.Not(b.IsZero(v))) })
		first := left[at]
		for i := at + 1; i < len(left); i++ {
			swap := b.Eq(distance, b.Int(int64(i-at), width))
			left[at], left[i] = s.choose(swap, left[i], left[at]), s.choose(swap, first, left[i])
		}
	}
	for len(left) > 1 {
		if len(left) > 2 {
			bringForward(0)
			bringForward(1)
		}
		left[1] = f(s, left[:2])
		left = left[1:]
	}
	return left[0]
}
