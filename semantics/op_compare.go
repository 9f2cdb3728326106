package semantics

import (
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

func floatComparisons() family {
	return family{
		"fcmp": lanewise(func(s *site, x []Lane) Lane {
			return s.integer(s.compareFloats(s.in.Pred, s.readFlushed(x[0], 0), s.readFlushed(x[1], 1)))
		}),
		"llvm.is.fpclass": lanewise(func(s *site, x []Lane) Lane {
			return s.integer(s.InClass(x[0], softfloat.Class(s.immediate(1))))
		}),
		"select": selectValue,
	}
}

func (w *World) compareFloats(predicate string, x, y *smt.Term) *smt.Term {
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
			return b.Not(w.compareFloats(pair[1], x, y))
		}
	}
	unsupported("predicate %s", predicate)
	return nil
}

// selectValue takes poison only from the condition and the chosen arm.
func selectValue(s *site) Value {
	cond := s.args[0]
	return s.flagged(s.fill(s.in.Type, func(_ *ir.Type, i int) Lane {
		c := cond[min(i, len(cond)-1)]
		return s.poisonIf(s.choose(c.Term, s.args[1][i], s.args[2][i]), c.Poison)
	}))
}
