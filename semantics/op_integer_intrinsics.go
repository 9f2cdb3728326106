package semantics

import (
	"math/bits"

	"fpverify/smt"
)

func smin(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.SLess(x, y), x, y) }
func smax(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.SLess(y, x), x, y) }
func umin(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.ULess(x, y), x, y) }
func umax(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.ULess(y, x), x, y) }

func integerIntrinsics() family {
	all := family{
		"llvm.abs": lanewise(func(s *site, x []Lane) Lane {
			n := x[0].Term
			return s.poisonIf(s.integer(s.B.Abs(n)), s.B.And(x[1].Term, s.B.Eq(n, s.B.MinInt(n.Width()))))
		}),
		"llvm.ctpop":      lanewise(countOnes),
		"llvm.ctlz":       lanewise(countZeros(true)),
		"llvm.cttz":       lanewise(countZeros(false)),
		"llvm.bswap":      lanewise(reverseGroups(8)),
		"llvm.bitreverse": lanewise(reverseGroups(1)),
		"llvm.fshl":       lanewise(funnelShift(true)),
		"llvm.fshr":       lanewise(funnelShift(false)),
		"llvm.scmp":       lanewise(threeWay((*smt.Builder).SLess)),
		"llvm.ucmp":       lanewise(threeWay((*smt.Builder).ULess)),
		"llvm.sshl.sat":   lanewise(saturatingShift(true)),
		"llvm.ushl.sat":   lanewise(saturatingShift(false)),
	}
	for name, f := range map[string]binary{"smin": smin, "smax": smax, "umin": umin, "umax": umax} {
		all["llvm."+name] = lanewise(func(s *site, x []Lane) Lane { return s.integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	for name, f := range map[string]binary{"add": (*smt.Builder).Add, "sub": (*smt.Builder).Sub, "mul": (*smt.Builder).Mul} {
		for _, prefix := range []string{"llvm.s", "llvm.u"} {
			signed := prefix == "llvm.s"
			all[prefix+name+".with.overflow"] = lanewisePair(func(s *site, v []Lane) (Lane, Lane) {
				b, x, y := s.B, v[0].Term, v[1].Term
				return s.integer(f(b, x, y)), s.integer(b.Not(fits(b, f, x, y, signed, name == "mul")))
			})
			if name != "mul" {
				all[prefix+name+".sat"] = lanewise(func(s *site, v []Lane) Lane {
					b, x, y := s.B, v[0].Term, v[1].Term
					return s.integer(b.Ite(fits(b, f, x, y, signed, false), f(b, x, y), limit(b, x, signed, name == "sub")))
				})
			}
		}
	}
	return all
}

// limit returns the value at which an operation on x saturates.
func limit(b *smt.Builder, x *smt.Term, signed, downward bool) *smt.Term {
	switch least := b.MinInt(x.Width()); {
	case signed:
		return b.Ite(b.TopBit(x), least, b.Not(least))
	case downward:
		return b.Zero(x.Sort)
	}
	return b.Int(-1, x.Width())
}

func saturatingShift(signed bool) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, x, n := s.B, v[0].Term, v[1].Term
		return s.poisonIf(s.integer(b.Ite(shiftKeepsValue(b, x, n, signed), b.Shl(x, n), limit(b, x, signed, false))), shiftsTooFar(b, n))
	}
}

func countOnes(s *site, v []Lane) Lane {
	b, x := s.B, v[0].Term
	width := bits.Len(uint(x.Width()))
	count := b.Int(0, width)
	for i := range x.Width() {
		count = b.Add(count, b.ZExt(b.Bit(x, i), width))
	}
	return s.integer(b.ZExt(count, x.Width()))
}

func countZeros(leading bool) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, x, n := s.B, v[0].Term, v[0].Term.Width()
		width := bits.Len(uint(n))
		count := b.Int(int64(n), width)
		for zeros := n - 1; zeros >= 0; zeros-- {
			at := zeros
			if leading {
				at = n - 1 - zeros
			}
			count = b.Ite(b.Bit(x, at), b.Int(int64(zeros), width), count)
		}
		result := s.integer(b.ZExt(count, n))
		if len(v) > 1 {
			result = s.poisonIf(result, b.And(v[1].Term, b.IsZero(x)))
		}
		return result
	}
}

func reverseGroups(size int) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		var groups []*smt.Term
		for low := 0; low < v[0].Term.Width(); low += size {
			groups = append(groups, s.B.Extract(v[0].Term, low, size))
		}
		return s.integer(s.B.Concat(groups...))
	}
}

func funnelShift(left bool) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, n := s.B, v[0].Term.Width()
		joined := b.Concat(v[0].Term, v[1].Term)
		amount := b.URem(b.ZExt(v[2].Term, 2*n), b.Int(int64(n), 2*n))
		if left {
			return s.integer(b.Extract(b.Shl(joined, amount), n, n))
		}
		return s.integer(b.Extract(b.LShr(joined, amount), 0, n))
	}
}

func threeWay(less binary) func(*site, []Lane) Lane {
	return func(s *site, v []Lane) Lane {
		b, x, y, width := s.B, v[0].Term, v[1].Term, s.in.Type.Scalar().Bits
		return s.integer(b.Ite(less(b, x, y), b.Int(-1, width), b.ZExt(less(b, y, x), width)))
	}
}
