package ops

import (
	"math/bits"

	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func smin(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.SLess(x, y), x, y) }
func smax(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.SLess(y, x), x, y) }
func umin(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.ULess(x, y), x, y) }
func umax(b *smt.Builder, x, y *smt.Term) *smt.Term { return b.Ite(b.ULess(y, x), x, y) }

func init() {
	all := core.Family{
		"llvm.abs": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			n := x[0].Term
			return s.PoisonIf(s.Integer(s.B.Abs(n)), s.B.And(x[1].Term, s.B.Eq(n, s.B.MinInt(n.Width()))))
		}), Type: "I:I1"},
		"llvm.ctpop":      {Run: core.Lanewise(countOnes), Type: "I:I"},
		"llvm.ctlz":       {Run: core.Lanewise(countZeros(true)), Type: "I:I1"},
		"llvm.cttz":       {Run: core.Lanewise(countZeros(false)), Type: "I:I1"},
		"llvm.bswap":      {Run: core.Lanewise(reverseGroups(8)), Type: "I:I"},
		"llvm.bitreverse": {Run: core.Lanewise(reverseGroups(1)), Type: "I:I"},
		"llvm.fshl":       {Run: core.Lanewise(funnelShift(true)), Type: "I:III"},
		"llvm.fshr":       {Run: core.Lanewise(funnelShift(false)), Type: "I:III"},
		"llvm.scmp":       {Run: core.Lanewise(threeWay((*smt.Builder).SLess)), Type: "I:JJ"},
		"llvm.ucmp":       {Run: core.Lanewise(threeWay((*smt.Builder).ULess)), Type: "I:JJ"},
		"llvm.sshl.sat":   {Run: core.Lanewise(saturatingShift(true)), Type: "I:II"},
		"llvm.ushl.sat":   {Run: core.Lanewise(saturatingShift(false)), Type: "I:II"},
	}
	for name, f := range map[string]binary{"smin": smin, "smax": smax, "umin": umin, "umax": umax} {
		all["llvm."+name] = core.Description{Type: "I:II", Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return s.Integer(f(s.B, x[0].Term, x[1].Term)) })}
	}
	for name, f := range map[string]binary{"add": (*smt.Builder).Add, "sub": (*smt.Builder).Sub, "mul": (*smt.Builder).Mul} {
		for _, prefix := range []string{"llvm.s", "llvm.u"} {
			signed := prefix == "llvm.s"
			all[prefix+name+".with.overflow"] = core.Description{Type: "IB:II", Run: core.LanewisePair(func(s *core.Site, v []val.Lane) (val.Lane, val.Lane) {
				b, x, y := s.B, v[0].Term, v[1].Term
				return s.Integer(f(b, x, y)), s.Integer(b.Not(Fits(b, f, x, y, signed, name == "mul")))
			})}
			if name != "mul" {
				all[prefix+name+".sat"] = core.Description{Type: "I:II", Run: core.Lanewise(func(s *core.Site, v []val.Lane) val.Lane {
					b, x, y := s.B, v[0].Term, v[1].Term
					return s.Integer(b.Ite(Fits(b, f, x, y, signed, false), f(b, x, y), limit(b, x, signed, name == "sub")))
				})}
			}
		}
	}
	for _, name := range []string{"smul.fix", "umul.fix", "sdiv.fix", "udiv.fix"} {
		all["llvm."+name], all["llvm."+name+".sat"] = core.Description{Type: "I:II4"}, core.Description{Type: "I:II4"}
	}
	Define(all)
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

func saturatingShift(signed bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		b, x, n := s.B, v[0].Term, v[1].Term
		return s.PoisonIf(s.Integer(b.Ite(shiftKeepsValue(b, x, n, signed), b.Shl(x, n), limit(b, x, signed, false))), shiftsTooFar(b, n))
	}
}

func countOnes(s *core.Site, v []val.Lane) val.Lane {
	b, x := s.B, v[0].Term
	width := bits.Len(uint(x.Width()))
	count := b.Int(0, width)
	for i := range x.Width() {
		count = b.Add(count, b.ZExt(b.Bit(x, i), width))
	}
	return s.Integer(b.ZExt(count, x.Width()))
}

func countZeros(leading bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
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
		result := s.Integer(b.ZExt(count, n))
		if len(v) > 1 {
			result = s.PoisonIf(result, b.And(v[1].Term, b.IsZero(x)))
		}
		return result
	}
}

func reverseGroups(size int) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		var groups []*smt.Term
		for low := 0; low < v[0].Term.Width(); low += size {
			groups = append(groups, s.B.Extract(v[0].Term, low, size))
		}
		return s.Integer(s.B.Concat(groups...))
	}
}

func funnelShift(left bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		b, n := s.B, v[0].Term.Width()
		joined := b.Concat(v[0].Term, v[1].Term)
		amount := b.URem(b.ZExt(v[2].Term, 2*n), b.Int(int64(n), 2*n))
		if left {
			return s.Integer(b.Extract(b.Shl(joined, amount), n, n))
		}
		return s.Integer(b.Extract(b.LShr(joined, amount), 0, n))
	}
}

func threeWay(less binary) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, v []val.Lane) val.Lane {
		b, x, y, width := s.B, v[0].Term, v[1].Term, s.In.Type.Scalar().Bits
		return s.Integer(b.Ite(less(b, x, y), b.Int(-1, width), b.ZExt(less(b, y, x), width)))
	}
}
