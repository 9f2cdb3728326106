package reference

import (
	"slices"

	"fpverify/internal/ir"
)

// A laneOperation appends each result that one lane may have, and nothing if it may be poison.
// Poison stands for the other results too, since it allows them all.
type laneOperation func(out []uint64, in []uint64) []uint64

func unless(poison bool, out []uint64, result uint64) []uint64 {
	if poison {
		return out
	}
	return append(out, result)
}

// spread replaces each value from s[from] on by one for each choice of a lane.
// No choice means poison.
func spread(s set, from, lane int, choices []uint64) set {
	for i, end := from, len(s); i < end; i++ {
		if len(choices) == 0 {
			s[i] = s[i].with(lane, poisonOf(1), 0)
			continue
		}
		for _, bits := range choices[1:] {
			s = append(s, s[i])
			s[len(s)-1].bits[lane] = bits
		}
		s[i].bits[lane] = choices[0]
	}
	return s
}

// lanewise lifts an operation that a poison operand makes poison.
func lanewise(lanes int, op laneOperation) operation {
	var in, choices []uint64
	return func(out set, operands []value) set {
		from := len(out)
		out = append(out, value{})
		for lane := range lanes {
			in, choices = in[:0], choices[:0]
			for i := range operands {
				if !operands[i].isPoison(lane) {
					in = append(in, operands[i].bits[lane])
				}
			}
			if len(in) == len(operands) {
				choices = op(choices, in)
			}
			out = spread(out, from, lane, choices)
		}
		return out
	}
}

// operation returns what an instruction that gives a value does.
func (c *compiler) operation(name string, instr *ir.Instr) operation {
	if instr.Type.Kind == ir.VoidType || len(instr.Args) == 0 || len(instr.Args) > len(c.operands) {
		panic(unsupported(name))
	}
	lanes, from := c.lanesOf(instr.Type), c.lanesOf(instr.Args[0].Type)
	switch name {
	case "select":
		return selection(len(from), len(lanes), lanewise(len(lanes), c.floatOperation("phi", instr, lanes[0], lanes[0])))
	case "freeze":
		return func(out set, in []value) set {
			start := len(out)
			out = append(out, in[0])
			for lane, t := range lanes {
				if in[0].isPoison(lane) {
					out = c.anyBits(out, start, lane, t)
				}
			}
			return out
		}
	case "frexp", "modf":
		return c.split(name, instr, from)
	}
	if move := c.move(name, instr, lanes, from); move != nil {
		return func(out set, in []value) set { return append(out, move(in)) }
	}
	if reduction := c.reduction(name, instr); reduction != nil {
		return reduction
	}
	if op := integerOperation(name, instr, lanes[0], from[0]); op != nil {
		return lanewise(len(lanes), op)
	}
	return lanewise(len(lanes), c.floatOperation(name, instr, lanes[0], from[0]))
}

func selection(conditions, lanes int, applyFlags operation) operation {
	chosen := make([]value, 1)
	return func(out set, in []value) set {
		for lane := range lanes {
			arm := in[2-in[0].bits[lane%conditions]]
			if in[0].isPoison(lane % conditions) {
				arm = poisonOf(lanes)
			}
			chosen[0] = chosen[0].with(lane, arm, lane)
		}
		return applyFlags(out, chosen)
	}
}

// move returns an operation that only rearranges bits, or nil.
func (c *compiler) move(name string, instr *ir.Instr, lanes, from []scalarType) func(in []value) value {
	switch name {
	case "extractelement":
		return func(in []value) value {
			if in[1].poison != 0 || in[1].bits[0] >= uint64(len(from)) {
				return poisonOf(1)
			}
			return value{}.with(0, in[0], int(in[1].bits[0]))
		}
	case "insertelement":
		return func(in []value) value {
			if in[2].poison != 0 || in[2].bits[0] >= uint64(len(from)) {
				return poisonOf(len(from))
			}
			return in[0].with(int(in[2].bits[0]), in[1], 0)
		}
	case "extractvalue":
		first := len(c.lanesOf(&ir.Type{Kind: ir.StructType, Fields: instr.Args[0].Type.Fields[:instr.Indices[0]]}))
		return func(in []value) (v value) {
			for lane := range lanes {
				v = v.with(lane, in[0], first+lane)
			}
			return v
		}
	case "bitcast":
		return func(in []value) value { return recast(in[0], from, lanes) }
	}
	return nil
}

// shuffle reads each lane in a step of its own, and so as a use of its own: LLVM folds a splat of undef to undef.
func (c *compiler) shuffle(instr *ir.Instr, operands []int) {
	width := instr.Args[0].Type.Len
	result := c.operand(&ir.Value{Kind: ir.Poison, Type: instr.Type})
	for lane, pick := range c.scalars(instr.Args[2]) {
		if index := int(pick.Bits); !pick.Poison && !pick.Undef {
			result = c.assign(c.register(), func(out set, in []value) set {
				return append(out, in[0].with(lane, in[1], index%width))
			}, result, operands[index/width])
		}
	}
	c.locals[instr.ID] = result
}

// recast reads the bits of v, lowest lane first, as other lanes.
func recast(v value, from, to []scalarType) (result value) {
	if len(from) == len(to) {
		return v
	}
	for bit := range len(to) * to[0].width {
		source, target := bit/from[0].width, bit/to[0].width
		if v.isPoison(source) || result.isPoison(target) {
			result = result.with(target, poisonOf(1), 0)
		} else {
			result.bits[target] |= v.bits[source] >> (bit % from[0].width) & 1 << (bit % to[0].width)
		}
	}
	return result
}

// reduction returns a vector reduction, or nil. Its flags concern its operands and its result only.
func (c *compiler) reduction(name string, instr *ir.Instr) operation {
	combine, known := map[string]string{
		"vector.reduce.fadd": "fadd", "vector.reduce.fmul": "fmul", "vector.reduce.fmin": "minnum", "vector.reduce.fmax": "maxnum",
		"vector.reduce.fminimum": "minimum", "vector.reduce.fmaximum": "maximum",
	}[name]
	if !known {
		return nil
	}
	lanes := c.lanesOf(instr.Args[len(instr.Args)-1].Type)
	t, hasStart := lanes[0], len(instr.Args) == 2
	if len(lanes) != 2 || instr.Flags&ir.Reassoc != 0 {
		panic(unsupported("a reduction in a free order"))
	}
	op := c.floatOperation(combine, instr, t, t)
	if hasStart {
		plain := c.math(combine, t, t, 0)
		op = c.withFlags(instr.Flags, t, t, c.reading(t, 3, instr.Flags, chain(plain, plain)), func(int) bool { return true })
	}
	scalar, operands := lanewise(1, op), make([]value, 0, 3)
	return func(out set, in []value) set {
		vector := in[len(in)-1]
		operands = append(append(operands[:0], in[:len(in)-1]...), value{}.with(0, vector, 0), value{}.with(0, vector, 1))
		return scalar(out, operands)
	}
}

// chain returns second(first(a, b), c).
func chain(first, second laneOperation) laneOperation {
	var partial []uint64
	operands := make([]uint64, 2)
	return func(out, in []uint64) []uint64 {
		partial = first(partial[:0], in[:2])
		for _, operands[0] = range partial {
			operands[1] = in[2]
			out = second(out, operands)
		}
		return out
	}
}

// split returns frexp or modf, whose result holds the lanes of two fields.
func (c *compiler) split(name string, instr *ir.Instr, from []scalarType) operation {
	if len(from) != 1 || instr.Flags&ir.FastMath != 0 {
		panic(unsupported(name + " of a vector or with flags"))
	}
	t, second := from[0], c.lanesOf(instr.Type)[1]
	modes := modesOf(c.function, t.kind)
	parts := [2]laneOperation{c.rounded(name+".0", t, t, 0), c.rounded("trunc", t, t, 0)}
	if name == "frexp" {
		parts[1] = func(out, in []uint64) []uint64 {
			if t.isNaN(in[0]) || t.isInf(in[0]) {
				return c.anyInteger(out, second)
			}
			_, exponent := t.format.Frexp(soft(in[0]))
			return append(out, uint64(exponent)&second.mask())
		}
	}
	return func(out set, in []value) set {
		if in[0].poison != 0 {
			return append(out, poisonOf(2))
		}
		for _, x := range c.read(nil, t, modes.input, in[0].bits[0], 0) {
			start := len(out)
			out = append(out, value{})
			for field, part := range parts {
				out = spread(out, start, field, slices.Compact(part(nil, []uint64{x})))
			}
		}
		return out
	}
}
