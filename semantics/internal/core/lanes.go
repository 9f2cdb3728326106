package core

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

// Lanewise makes an operation out of one on a lane of each operand. A scalar operand serves every
// lane. Poison spreads from every operand, and nnan and ninf apply.
func Lanewise(f func(s *Site, x []val.Lane) val.Lane) Operation {
	return func(s *Site) val.Value {
		return s.Fill(s.In.Type, func(t *ir.Type, i int) val.Lane {
			x := s.StartLane(i)
			result := f(s, x)
			result.Type = t
			return s.Checked(result, x)
		})
	}
}

// LanewisePair is lanewise for an operation that returns a struct of two.
func LanewisePair(f func(s *Site, x []val.Lane) (first, second val.Lane)) Operation {
	return func(s *Site) val.Value {
		n := s.LaneCount(s.In.Type.Fields[0])
		v := make(val.Value, 2*n)
		for i := range n {
			x := s.StartLane(i)
			first, second := f(s, x)
			v[i], v[n+i] = s.Checked(first, x), s.Checked(second, x)
		}
		return v
	}
}

// StartLane returns lane i of each operand that has lanes.
func (s *Site) StartLane(i int) []val.Lane {
	s.Lane, s.Varies, s.Operands = i, nil, make([]val.Lane, 0, len(s.Args))
	for _, arg := range s.Args {
		if len(arg) > 0 {
			s.Operands = append(s.Operands, arg[min(i, len(arg)-1)])
		}
	}
	return s.Operands
}

// Checked adds to a result the poison of its operands, and that of nnan and ninf.
func (s *Site) Checked(result val.Lane, operands []val.Lane) val.Lane {
	poison := s.B.False
	for _, x := range operands {
		poison = s.B.Or(poison, s.B.Or(x.Poison, s.BreaksFlags(x))) // grouped, so that commuted operands give one term
	}
	result.Poison = s.B.Or(poison, result.Poison, s.BreaksFlags(result))
	return result
}

// Immediate returns operand i, which must be an integer constant.
func (s *Site) Immediate(i int) uint64 {
	if arg := s.In.Args[i]; arg.Kind != ir.Scalar && arg.Kind != ir.Zero {
		unsupported.Raise("an operand that must be a constant")
	}
	return s.Args[i][0].Term.Value.Lo
}
