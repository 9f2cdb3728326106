package ops

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func init() {
	nearestAway := core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return roundToInt(s, x[0], softfloat.NearestAway) })
	currentMode := core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return roundToInt(s, x[0], s.Rounding) })
	Define(core.Family{
		"fpext":   {Run: core.Lanewise(convertFloat), Type: "F:G", Constrained: "x"},
		"fptrunc": {Run: core.Lanewise(convertFloat), Type: "F:G", Constrained: "rx"},
		"llvm.fptrunc.round": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			s.Rounding = roundingMode(s.In.Args[1].Name)
			return convertFloat(s, x)
		}), Type: "F:Gr"},
		"sitofp":          {Run: core.Lanewise(intToFloat(true)), Type: "F:I", Constrained: "rx"},
		"uitofp":          {Run: core.Lanewise(intToFloat(false)), Type: "F:I", Constrained: "rx"},
		"fptosi":          {Run: core.Lanewise(floatToInt(true)), Type: "I:F", Constrained: "x"},
		"fptoui":          {Run: core.Lanewise(floatToInt(false)), Type: "I:F", Constrained: "x"},
		"llvm.fptosi.sat": {Run: core.Lanewise(saturate(true)), Type: "I:F"},
		"llvm.fptoui.sat": {Run: core.Lanewise(saturate(false)), Type: "I:F"},
		"llvm.lround":     {Run: nearestAway, Type: "I:F", Constrained: "x", Libm: "lround"},
		"llvm.llround":    {Run: nearestAway, Type: "I:F", Constrained: "x", Libm: "llround"},
		"llvm.lrint":      {Run: currentMode, Type: "I:F", Constrained: "rx", Libm: "lrint"},
		"llvm.llrint":     {Run: currentMode, Type: "I:F", Constrained: "rx", Libm: "llrint"},
		"bitcast":         {Run: bitcast},
	})
}

// roundingMode reads the metadata that names a fixed rounding mode.
func roundingMode(name string) softfloat.Mode {
	i := slices.Index(core.RoundingNames[:], name)
	if i < 0 {
		unsupported.Raise("rounding mode %q", name)
	}
	return softfloat.Mode(i)
}

func convertFloat(s *core.Site, x []val.Lane) val.Lane {
	t := s.In.Type.Scalar()
	s.DropsPayload = s.NaN == core.DropPayload
	return Compute(s, t, func(s *core.Site, x []*smt.Term) *smt.Term { return s.B.Convert(s.Format(t), x[0], s.Rounding) }, x[0])
}

func intToFloat(signed bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, x []val.Lane) val.Lane {
		b, t, n := s.B, s.In.Type.Scalar(), x[0].Term
		if !signed && !s.Has(ir.NNeg) {
			n = b.ZExt(n, n.Width()+1)
		}
		result := deliver(s, t, b.FromInt(s.Format(t), n, s.Rounding), nil)
		if s.Has(ir.NNeg) {
			result = s.PoisonIf(result, b.TopBit(n))
		}
		return s.UnderNSZ(result, 0)
	}
}

// truncate returns x as an integer of that width, and where it fits.
func truncate(w *core.World, x *smt.Term, width int, signed bool) (n, fits *smt.Term) {
	b := w.B
	return b.Extract(b.ToInt(x, width+1), 0, width), b.FitsInt(x, width, signed)
}

func floatToInt(signed bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, x []val.Lane) val.Lane {
		// A subnormal truncates to 0 whether or not it is flushed.
		refusePPC(x[0].Type)
		n, fits := truncate(s.World, x[0].Term, s.In.Type.Scalar().Bits, signed)
		return s.PoisonIf(s.Integer(n), s.B.Not(fits))
	}
}

func saturate(signed bool) func(*core.Site, []val.Lane) val.Lane {
	return func(s *core.Site, operands []val.Lane) val.Lane {
		refusePPC(operands[0].Type)
		b, x, width := s.B, operands[0].Term, s.In.Type.Scalar().Bits
		n, fits := truncate(s.World, x, width, signed)
		least := b.Int(0, width)
		if signed {
			least = b.MinInt(width)
		}
		return s.Integer(b.Ite(fits, n, b.Ite(b.IsNaN(x), b.Int(0, width), b.Ite(b.Sign(x), least, b.Not(least)))))
	}
}

func roundToInt(s *core.Site, x val.Lane, m softfloat.Mode) val.Lane {
	rounded := s.B.Round(Read(s, x, 0), m)
	n, fits := truncate(s.World, rounded, s.In.Type.Scalar().Bits, true)
	return UnspecifiedUnless(s, fits, n, rounded)
}

// bitcast acts as a store and a load would. A lane is poison if any of its bits is.
func bitcast(s *core.Site) val.Value {
	v, to := s.Args[0], s.In.Type.Scalar()
	if to.Equal(v[0].Type) {
		return v
	}
	b, from, width := s.B, s.Width(v[0].Type), s.Width(to)
	v = slices.Clone(v)
	bigEndian := s.Fn.Module.Layout.BigEndian
	if bigEndian {
		slices.Reverse(v)
	}
	result := s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane {
		var pieces []*smt.Term
		poison := b.False
		for at, end := i*width, (i+1)*width; at < end; {
			x, n := v[at/from], min(from-at%from, end-at)
			pieces, poison = append(pieces, b.Extract(s.InByteOrder(x.Type, s.Encode(x)), at%from, n)), b.Or(poison, x.Poison)
			at += n
		}
		slices.Reverse(pieces)
		return s.PoisonIf(s.Decode(t, s.InByteOrder(t, b.Concat(pieces...))), poison)
	})
	if bigEndian {
		slices.Reverse(result)
	}
	return result
}
