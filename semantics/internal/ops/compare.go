package ops

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func init() {
	compare := core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
		return s.Integer(CompareFloats(s.World, s.In.Pred, s.ZeroBlind(ReadFlushed(s, x[0], 0)), s.ZeroBlind(ReadFlushed(s, x[1], 1))))
	})
	Define(core.Family{
		"fcmp": {Run: compare, Type: "B:FFt", Constrained: "x"},
		"llvm.is.fpclass": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			return s.Integer(s.InClass(x[0], softfloat.Class(s.Immediate(1))))
		}), Type: "B:F4"},
		"select": {Run: selectValue},
		"freeze": {Run: freeze},
	})
}

// CompareFloats applies a predicate of fcmp.
func CompareFloats(w *core.World, predicate string, x, y *smt.Term) *smt.Term {
	b := w.B
	switch predicate {
	case "true", "false":
		return b.Truth(predicate == "true")
	case "ord":
		return b.Ordered(x, y)
	case "oeq":
		return b.FEqual(x, y)
	case "one":
		return b.Or(b.FLess(x, y), b.FLess(y, x))
	case "olt":
		return b.FLess(x, y)
	case "ogt":
		return b.FLess(y, x)
	case "ole":
		return b.FLessEq(x, y)
	case "oge":
		return b.FLessEq(y, x)
	}
	for _, pair := range [...][2]string{
		{"uno", "ord"}, {"une", "oeq"}, {"ueq", "one"}, {"uge", "olt"}, {"ule", "ogt"}, {"ugt", "ole"}, {"ult", "oge"},
	} {
		if predicate == pair[0] {
			return b.Not(CompareFloats(w, pair[1], x, y))
		}
	}
	unsupported.Raise("predicate %s", predicate)
	return nil
}

// selectValue takes poison only from the condition and the chosen arm.
func selectValue(s *core.Site) val.Value {
	cond := s.Args[0]
	return s.Flagged(s.Fill(s.In.Type, func(_ *ir.Type, i int) val.Lane {
		c := cond[min(i, len(cond)-1)]
		return s.PoisonIf(s.Choose(c.Term, s.Args[1][i], s.Args[2][i]), c.Poison)
	}))
}

func freeze(s *core.Site) val.Value {
	v := s.Rename(s.Args[0], s.Tag(), true)
	return s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane {
		x := v[i]
		if x.Poison == s.B.False {
			return x
		}
		s.Lane = i
		frozen := s.Arbitrary(t, s.Key.With(i), false, x.Poison, x.Poison)
		poison := x.Poison
		x.Poison = s.B.False
		return s.Choose(poison, frozen, x)
	})
}
