package semantics

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

func conversions() family {
	nearestAway := lanewise(func(s *site, x []Lane) Lane { return s.roundToInt(x[0], softfloat.NearestAway) })
	currentMode := lanewise(func(s *site, x []Lane) Lane { return s.roundToInt(x[0], s.rounding) })
	return family{
		"fpext":   lanewise(convertFloat),
		"fptrunc": lanewise(convertFloat),
		"llvm.fptrunc.round": lanewise(func(s *site, x []Lane) Lane {
			s.rounding = roundingMode(s.in.Args[1].Name)
			return convertFloat(s, x)
		}),
		"sitofp":          lanewise(intToFloat(true)),
		"uitofp":          lanewise(intToFloat(false)),
		"fptosi":          lanewise(floatToInt(true)),
		"fptoui":          lanewise(floatToInt(false)),
		"llvm.fptosi.sat": lanewise(saturate(true)),
		"llvm.fptoui.sat": lanewise(saturate(false)),
		"llvm.lround":     nearestAway,
		"llvm.llround":    nearestAway,
		"llvm.lrint":      currentMode,
		"llvm.llrint":     currentMode,
		"bitcast":         bitcast,
	}
}

// roundingMode reads the metadata that names a fixed rounding mode.
func roundingMode(name string) softfloat.Mode {
	i := slices.Index(roundingNames[:], name)
	if i < 0 {
		unsupported("rounding mode %q", name)
	}
	return softfloat.Mode(i)
}

func convertFloat(s *site, x []Lane) Lane {
	t := s.in.Type.Scalar()
	s.dropsPayload = s.NaN == DropPayload
	return s.compute(t, func(s *site, x []*smt.Term) *smt.Term { return s.B.Convert(s.format(t), x[0], s.rounding) }, x[0])
}

func intToFloat(signed bool) func(*site, []Lane) Lane {
	return func(s *site, x []Lane) Lane {
		b, t, n := s.B, s.in.Type.Scalar(), x[0].Term
		if !signed && !s.has(ir.NNeg) {
			n = b.ZExt(n, n.Width()+1)
		}
		result := s.deliver(t, b.FromInt(s.format(t), n, s.rounding), nil)
		if s.has(ir.NNeg) {
			result = s.poisonIf(result, b.TopBit(n))
		}
		return s.underNSZ(result, 0)
	}
}

// truncate returns x as an integer of that width, and where it fits.
func (w *World) truncate(x *smt.Term, width int, signed bool) (n, fits *smt.Term) {
	b := w.B
	return b.Extract(b.ToInt(x, width+1), 0, width), b.FitsInt(x, width, signed)
}

func floatToInt(signed bool) func(*site, []Lane) Lane {
	return func(s *site, x []Lane) Lane {
		// A subnormal truncates to 0 whether or not it is flushed.
		refusePPC(x[0].Type)
		n, fits := s.truncate(x[0].Term, s.in.Type.Scalar().Bits, signed)
		return s.poisonIf(s.integer(n), s.B.Not(fits))
	}
}

func saturate(signed bool) func(*site, []Lane) Lane {
	return func(s *site, operands []Lane) Lane {
		refusePPC(operands[0].Type)
		b, x, width := s.B, operands[0].Term, s.in.Type.Scalar().Bits
		n, fits := s.truncate(x, width, signed)
		least := b.Int(0, width)
		if signed {
			least = b.MinInt(width)
		}
		return s.integer(b.Ite(fits, n, b.Ite(b.IsNaN(x), b.Int(0, width), b.Ite(b.Sign(x), least, b.Not(least)))))
	}
}

func (s *site) roundToInt(x Lane, m softfloat.Mode) Lane {
	rounded := s.B.Round(s.read(x, 0), m)
	n, fits := s.truncate(rounded, s.in.Type.Scalar().Bits, true)
	return s.unspecifiedUnless(fits, n, rounded)
}

// bitcast acts as a store and a load would. A lane is poison if any of its bits is.
func bitcast(s *site) Value {
	v, to := s.args[0], s.in.Type.Scalar()
	if to.Equal(v[0].Type) {
		return v
	}
	b, from, width := s.B, s.width(v[0].Type), s.width(to)
	v = slices.Clone(v)
	bigEndian := s.fn.Module.Layout.BigEndian
	if bigEndian {
		slices.Reverse(v)
	}
	result := s.fill(s.in.Type, func(t *ir.Type, i int) Lane {
		var pieces []*smt.Term
		poison := b.False
		for at, end := i*width, (i+1)*width; at < end; {
			x, n := v[at/from], min(from-at%from, end-at)
			pieces, poison = append(pieces, b.Extract(s.Encode(x), at%from, n)), b.Or(poison, x.Poison)
			at += n
		}
		slices.Reverse(pieces)
		return s.poisonIf(s.Decode(t, b.Concat(pieces...)), poison)
	})
	if bigEndian {
		slices.Reverse(result)
	}
	return result
}
