package ops

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

// Matrices are vectors in column-major order.
func init() {
	Define(core.Family{
		"llvm.matrix.multiply": {Run: multiplyMatrices},
		"llvm.matrix.transpose": {Run: func(s *core.Site) val.Value {
			rows, columns := shape(s, 0, 1, 2)
			return s.Flagged(s.Fill(s.In.Type, func(_ *ir.Type, i int) val.Lane { return s.Args[0][i%columns*rows+i/columns] }))
		}},
	})
}

// shape returns the dimensions that two operands state for a third.
func shape(s *core.Site, matrix, rows, columns int) (int, int) {
	m, n := int(min(s.Immediate(rows), val.MaxLanes)), int(min(s.Immediate(columns), val.MaxLanes))
	if m*n != len(s.Args[matrix]) {
		unsupported.Raise("a matrix whose stated shape does not fit its type")
	}
	return m, n
}

// FactorsOfElement returns the pairs of factors whose products make element i of a matrix product.
func FactorsOfElement(s *core.Site, i int) (factors []val.Lane) {
	rows, inner := shape(s, 0, 2, 3)
	for k := range inner {
		factors = append(factors, s.Args[0][k*rows+i%rows], s.Args[1][i/rows*inner+k])
	}
	return factors
}

// multiplyMatrices sums each element's products in order, as LLVM's lowering does.
func multiplyMatrices(s *core.Site) val.Value {
	rows, inner := shape(s, 0, 2, 3)
	if _, columns := shape(s, 1, 3, 4); rows*columns != s.LaneCount(s.In.Type) || rows*inner*columns > val.MaxLanes {
		unsupported.Raise("a matrix product of this shape")
	}
	return s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane {
		s.Lane, s.Varies, s.Operands = i, nil, FactorsOfElement(s, i)
		var sum val.Lane
		for k := range inner {
			switch x, y := s.Operands[2*k], s.Operands[2*k+1]; {
			case !x.IsFloat() && k == 0:
				sum = s.Integer(s.B.Mul(x.Term, y.Term))
			case !x.IsFloat():
				sum.Term = s.B.Add(sum.Term, s.B.Mul(x.Term, y.Term))
			case k == 0:
				sum = Compute(s, t, multiply, x, y)
			default:
				sum = Compute(s, t, add, partial(sum), partial(Compute(s, t, multiply, x, y)))
			}
		}
		return s.Checked(sum, s.Operands)
	})
}
