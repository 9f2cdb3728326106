package semantics

// floatSigns are bitwise: they keep a NaN's other bits, and never flush.
func floatSigns() family {
	return family{
		"fneg": lanewise(func(s *site, x []Lane) Lane {
			v := s.underNSZ(x[0], 0)
			return s.withSigns(v, s.B.Not(s.B.Sign(v.Term)), s.B.Not(v.NaN.Sign))
		}),
		"llvm.fabs": lanewise(func(s *site, x []Lane) Lane {
			return s.underNSZ(s.withSigns(x[0], s.B.False, s.B.False), -1)
		}),
		"llvm.copysign": lanewise(func(s *site, x []Lane) Lane {
			sign := s.signBit(s.underNSZ(x[1], 1))
			return s.underNSZ(s.withSigns(x[0], sign, sign), -1)
		}),
	}
}
