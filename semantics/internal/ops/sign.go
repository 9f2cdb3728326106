package ops

import (
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
)

// These are bitwise: they keep a NaN's other bits, and never flush.
func init() {
	Define(core.Family{
		"fneg": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			v := s.UnderNSZ(x[0], 0)
			return s.WithSigns(v, s.B.Not(s.B.Sign(v.Term)), s.B.Not(v.NaN.Sign))
		})},
		"llvm.fabs": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			return s.UnderNSZ(s.WithSigns(x[0], s.B.False, s.B.False), -1)
		}), Type: "F:F", Libm: "fabs"},
		"llvm.copysign": {Run: core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane {
			sign := s.SignBit(s.UnderNSZ(x[1], 1))
			return s.UnderNSZ(s.WithSigns(x[0], sign, sign), -1)
		}), Type: "F:FF", Libm: "copysign"},
	})
}
