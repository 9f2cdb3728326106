package semantics

import "fpverify/internal/ir"

// matrices are vectors in column-major order.
func matrices() family {
	return family{
		"llvm.matrix.multiply": multiplyMatrices,
		"llvm.matrix.transpose": func(s *site) Value {
			rows, columns := s.shape(0, 1, 2)
			return s.flagged(s.fill(s.in.Type, func(_ *ir.Type, i int) Lane { return s.args[0][i%columns*rows+i/columns] }))
		},
	}
}

// shape returns the dimensions that two operands state for a third.
func (s *site) shape(matrix, rows, columns int) (int, int) {
	m, n := int(min(s.immediate(rows), MaxLanes)), int(min(s.immediate(columns), MaxLanes))
	if m*n != len(s.args[matrix]) {
		unsupported("a matrix whose stated shape does not fit its type")
	}
	return m, n
}

// factorsOfElement returns the pairs of factors whose products make element i of a matrix product.
func (s *site) factorsOfElement(i int) (factors []Lane) {
	rows, inner := s.shape(0, 2, 3)
	for k := range inner {
		factors = append(factors, s.args[0][k*rows+i%rows], s.args[1][i/rows*inner+k])
	}
	return factors
}

// multiplyMatrices sums each element's products in order, as LLVM's lowering does.
func multiplyMatrices(s *site) Value {
	rows, inner := s.shape(0, 2, 3)
	if _, columns := s.shape(1, 3, 4); rows*columns != s.laneCount(s.in.Type) || rows*inner*columns > MaxLanes {
		unsupported("a matrix product of this shape")
	}
	return s.fill(s.in.Type, func(t *ir.Type, i int) Lane {
		s.lane, s.varies, s.operands = i, nil, s.factorsOfElement(i)
		var sum Lane
		for k := range inner {
			switch x, y := s.operands[2*k], s.operands[2*k+1]; {
			case !x.IsFloat() && k == 0:
				sum = s.integer(s.B.Mul(x.Term, y.Term))
			case !x.IsFloat():
				sum.Term = s.B.Add(sum.Term, s.B.Mul(x.Term, y.Term))
			case k == 0:
				sum = s.compute(t, multiply, x, y)
			default:
				sum = s.compute(t, add, partial(sum), partial(s.compute(t, multiply, x, y)))
			}
		}
		return s.checked(sum, s.operands)
	})
}
