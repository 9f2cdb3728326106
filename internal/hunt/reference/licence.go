package reference

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// unlessRounded abandons a run at arithmetic that is not exact. The runs that remain compute over the
// reals, where reassoc, arcp and contract change nothing. A source must not compute a zero either,
// since regrouping may change its sign.
func (t *translator) unlessRounded(name string, typ *ir.Type, op scalarOperation) scalarOperation {
	if !t.OnlyExact || !slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv", "fma", "sqrt"}, name) {
		return op
	}
	arithmetic, f := ieeeArithmetic(name, typ, typ), formatOf(typ)
	return func(in []lane) lane {
		var operands [3]softfloat.Bits
		for i, x := range in {
			if x.poison {
				return poisonLane
			}
			operands[i] = numberOf(typ, x.bits).bits
		}
		x, flags := arithmetic(operands[0], operands[1], operands[2], softfloat.NearestEven)
		if flags != 0 || f.IsNaN(x) || f.IsInf(x) || t.isSource && f.Equal(x, softfloat.Bits{}) {
			panic(abandoned)
		}
		return op(in)
	}
}
