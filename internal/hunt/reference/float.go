package reference

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// floatOperation returns an operation with results of type t and a first operand of type from.
func (c *compiler) floatOperation(name string, instr *ir.Instr, t, from scalarType) laneOperation {
	flags, floats := instr.Flags, func(int) bool { return from.float }
	op := bitwise(name, instr, from)
	switch {
	case op != nil:
	case name == "fcmp":
		op, flags = c.reading(from, 2, 0, comparison(instr.Pred, from)), flags&^ir.NSZ
	case name == "fmuladd":
		fused, apart := c.math("fma", t, t, 0), chain(c.math("fmul", t, t, 0), c.math("fadd", t, t, 0))
		op = c.reading(t, 3, flags, func(out, in []uint64) []uint64 { return apart(fused(out, in), in) })
	case name == "canonicalize":
		op = c.canonicalize(t, flags)
	case !t.float:
		op = c.reading(from, 1, 0, c.toInteger(name, t, from))
	case name == "uitofp" && flags&ir.NNeg != 0:
		convert := c.math(name, t, from, flags)
		op = func(out, in []uint64) []uint64 {
			if from.signed(in[0]) < 0 {
				return out
			}
			return convert(out, in)
		}
	default:
		op = c.math(name, t, from, flags)
	}
	if name == "ldexp" {
		if exponent := c.lanesOf(instr.Args[1].Type)[0]; exponent.width < 64 {
			scale := op
			op = func(out, in []uint64) []uint64 { return scale(out, []uint64{in[0], uint64(exponent.signed(in[1]))}) }
		}
		floats = func(i int) bool { return i == 0 }
	}
	if isMinMax(name) && !c.NSZResults {
		flags &^= ir.NSZ // it only frees the choice between opposite zeros
	}
	return c.withFlags(flags, t, from, op, floats)
}

// withFlags adds nnan, ninf and nsz to an operation. isFloat tells which operands they concern.
func (c *compiler) withFlags(flags ir.Flags, t, from scalarType, op laneOperation, isFloat func(int) bool) laneOperation {
	forbids := func(t scalarType, x uint64) bool {
		return flags&ir.NNaN != 0 && t.isNaN(x) || flags&ir.NInf != 0 && t.isInf(x)
	}
	operands := make([]uint64, 0, 3)
	return func(out, in []uint64) []uint64 {
		if flags&ir.ValueFlags == 0 {
			return distinct(op(out, in))
		}
		zeros := 0
		for i, x := range in {
			if isFloat(i) && forbids(from, x) {
				return out
			}
			if flags&ir.NSZ != 0 && isFloat(i) && from.isZero(x) {
				zeros |= 1 << i
			}
		}
		for flips := range zeros + 1 {
			if flips&^zeros != 0 {
				continue
			}
			operands = operands[:0]
			for i, x := range in {
				operands = append(operands, x^uint64(flips>>i&1)*from.signBit())
			}
			out = op(out, operands)
		}
		for _, x := range out {
			if t.float && forbids(t, x) {
				return out[:0]
			}
			if t.float && flags&ir.NSZ != 0 && (c.NSZResults || !from.float) && t.isZero(x) {
				out = append(out, x^t.signBit())
			}
		}
		return distinct(out)
	}
}

func distinct(results []uint64) []uint64 {
	if len(results) > 1 {
		slices.Sort(results)
		return slices.Compact(results)
	}
	return results
}

// bitwise returns an operation that neither quiets nor flushes, or nil.
func bitwise(name string, instr *ir.Instr, t scalarType) laneOperation {
	sign := t.signBit()
	switch name {
	case "phi", "arithmetic.fence":
		return func(out, in []uint64) []uint64 { return append(out, in[0]) }
	case "fneg":
		return func(out, in []uint64) []uint64 { return append(out, in[0]^sign) }
	case "fabs":
		return func(out, in []uint64) []uint64 { return append(out, in[0]&^sign) }
	case "copysign":
		return func(out, in []uint64) []uint64 { return append(out, in[0]&^sign|in[1]&sign) }
	case "is.fpclass":
		mask := softfloat.Class(instr.Args[1].Bits.Uint64())
		return func(out, in []uint64) []uint64 { return append(out, truth(t.class(in[0])&mask != 0)) }
	}
	return nil
}

// read appends what a math operation may take an operand for.
func (c *compiler) read(out []uint64, t scalarType, mode denormalMode, x uint64, flags ir.Flags) []uint64 {
	if mode == ieee || !t.isSubnormal(x) {
		return append(out, x)
	}
	if mode = mode.resolve(&c.inputMode); mode == ieee || c.MayFlushInputs {
		out = append(out, x)
	}
	if mode == ieee {
		return out
	}
	return flushed(out, t, mode, x, flags)
}

// flushed appends the zero that an operand is read as, which nsz may flip like any other.
func flushed(out []uint64, t scalarType, mode denormalMode, x uint64, flags ir.Flags) []uint64 {
	if flags&ir.NSZ != 0 {
		return append(out, 0, t.signBit())
	}
	return append(out, mode.flush(t, x))
}

// reading flushes the first count operands of an operation.
func (c *compiler) reading(t scalarType, count int, flags ir.Flags, op laneOperation) laneOperation {
	mode := modesOf(c.function, t.kind).input
	if mode == ieee || !t.float {
		return op
	}
	for i := range count {
		inner := op
		var readings, operands []uint64
		op = func(out, in []uint64) []uint64 {
			readings, operands = c.read(readings[:0], t, mode, in[i], flags), append(operands[:0], in...)
			for _, operands[i] = range readings {
				out = inner(out, operands)
			}
			return out
		}
	}
	return op
}

// math returns an operation that flushes, and follows the NaN rule.
func (c *compiler) math(name string, t, from scalarType, flags ir.Flags) laneOperation {
	_, count := exactly(name, t, from)
	op := c.rounded(name, t, from, flags)
	if isMinMax(name) {
		flags = 0
	}
	return c.reading(from, count, flags, op)
}

// rounded is math for operands that have been flushed.
func (c *compiler) rounded(name string, t, from scalarType, flags ir.Flags) laneOperation {
	exact, count := exactly(name, t, from)
	mode, choosesZero := modesOf(c.function, t.kind).output, isMinMax(name) && flags&ir.NSZ != 0
	mayQuit := name == "minnum" || name == "maxnum"
	return func(out, in []uint64) []uint64 {
		result := exact(in)
		if t.isNaN(result) || mayQuit && (t.class(in[0])|t.class(in[1]))&softfloat.SNaN != 0 {
			out = c.nans(out, t, from, in[:count], false)
		}
		switch {
		case t.isNaN(result):
			return out
		case choosesZero && t.isZero(in[0]) && t.isZero(in[1]):
			return append(out, in[0], in[1])
		case t.isSubnormal(result) && mode.resolve(&c.outputMode) != ieee:
			out = append(out, mode.resolve(&c.outputMode).flush(t, result))
		}
		return append(out, result)
	}
}

func (c *compiler) canonicalize(t scalarType, flags ir.Flags) laneOperation {
	modes := modesOf(c.function, t.kind)
	return func(out, in []uint64) []uint64 {
		x := in[0]
		if t.isNaN(x) {
			return c.nans(out, t, t, in, true)
		}
		if !t.isSubnormal(x) {
			return append(out, x)
		}
		if mode := modes.input.resolve(&c.inputMode); mode != ieee {
			return flushed(out, t, mode, x, flags)
		}
		if mode := modes.output.resolve(&c.outputMode); mode != ieee {
			x = mode.flush(t, x)
		}
		return append(out, x)
	}
}

func comparison(predicate string, t scalarType) laneOperation {
	return func(out, in []uint64) []uint64 {
		a, b := soft(in[0]), soft(in[1])
		return append(out, truth(satisfies(predicate, t.isNaN(in[0]) || t.isNaN(in[1]), t.format.Less(a, b), t.format.Equal(a, b))))
	}
}

func satisfies(predicate string, unordered, less, equal bool) bool {
	switch {
	case unordered:
		return predicate == "true" || predicate[0] == 'u'
	case len(predicate) == 3 && predicate != "ord" && predicate != "uno":
		return relates(predicate[1:], less, equal)
	}
	return predicate == "true" || predicate == "ord"
}

func (c *compiler) toInteger(name string, t, from scalarType) laneOperation {
	mode, known := map[string]softfloat.Mode{
		"fptosi": softfloat.TowardZero, "fptoui": softfloat.TowardZero, "fptosi.sat": softfloat.TowardZero, "fptoui.sat": softfloat.TowardZero,
		"lround": softfloat.NearestAway, "llround": softfloat.NearestAway, "lrint": softfloat.NearestEven, "llrint": softfloat.NearestEven,
	}[name]
	if !known {
		panic(unsupported(name))
	}
	limits := [2]uint64{t.signBit() - 1, t.signBit()} // of the magnitude, by sign
	if name == "fptoui" || name == "fptoui.sat" {
		limits = [2]uint64{t.mask(), 0}
	}
	return func(out, in []uint64) []uint64 {
		whole, _ := from.format.RoundToIntegral(soft(in[0]), mode)
		magnitude, finite := from.format.ToUint64(whole)
		sign := in[0] >> (from.width - 1)
		switch {
		case finite && magnitude <= limits[sign]:
		case name == "fptosi" || name == "fptoui":
			return out
		case mode != softfloat.TowardZero:
			return c.anyInteger(out, t)
		case from.isNaN(in[0]):
			magnitude = 0
		default:
			magnitude = limits[sign]
		}
		return append(out, (magnitude^-sign+sign)&t.mask())
	}
}
