package reference

import (
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// operation emits an instruction or an intrinsic.
func (t *translator) operation(name string, instr *ir.Instr, out []lane, args [][]lane) {
	if step := t.memoryOperation(name, instr, out, args); step != nil {
		t.emit(step)
		return
	}
	if step := t.move(name, instr, out, args); step != nil {
		t.emit(step)
		t.applyFlags(instr, out)
		return
	}
	if len(out) == 0 || len(args) == 0 || instr.Type.Kind == ir.StructType {
		panic(unsupported(name))
	}
	if combine, isReduction := strings.CutPrefix(name, "vector.reduce."); isReduction {
		t.reduction(combine, instr, out, args)
		return
	}
	op, in := t.scalarOperation(name, instr), make([]lane, len(args))
	t.emit(func() {
		for i := range out {
			for j, arg := range args {
				in[j] = arg[i%len(arg)]
			}
			out[i] = op(in)
		}
	})
}

// applyFlags holds the result of a phi, a select or a call to its fast-math flags.
func (t *translator) applyFlags(instr *ir.Instr, out []lane) {
	if instr.Flags&ir.ValueFlags == 0 {
		return
	}
	op := t.scalarOperation("phi", &ir.Instr{Value: instr.Value, Flags: instr.Flags, Args: []*ir.Value{&instr.Value}})
	t.emit(func() {
		for i := range out {
			out[i] = op(out[i : i+1])
		}
	})
}

// A scalarOperation gives one of the results that an operation may have in one lane.
type scalarOperation func(in []lane) lane

func (t *translator) scalarOperation(name string, instr *ir.Instr) scalarOperation {
	return t.unlessRounded(name, instr.Type.Scalar(), t.roundedOperation(name, instr))
}

func (t *translator) roundedOperation(name string, instr *ir.Instr) scalarOperation {
	to, from := instr.Type.Scalar(), instr.Args[0].Type.Scalar()
	if strings.HasPrefix(name, constrainedPrefix) || isX87(to) || isX87(from) {
		return t.ieeeOperation(name, instr, to, from)
	}
	narrow := func(scalar *ir.Type) scalarType {
		if scalar.Kind == ir.PointerType {
			return scalarType{width: 64}
		}
		return t.lanesOf(scalar)[0]
	}
	result, first := narrow(to), narrow(from)
	op := division(name, instr, result)
	divides, signed := op != nil, name[0] == 's'
	if op == nil {
		op = integerOperation(name, instr, result, first)
	}
	if op == nil && !result.float && !first.float {
		panic(unsupported(name))
	}
	if op == nil {
		op = t.scalars.floatOperation(name, instr, result, first)
	}
	var bits, results []uint64
	return func(in []lane) lane {
		if divides {
			overflows := signed && in[1].bits.Lo == first.mask() && (in[0].poison || in[0].bits.Lo == first.signBit())
			undefinedUnless(!in[1].poison && in[1].bits.Lo != 0 && !overflows)
		}
		bits = bits[:0]
		for _, x := range in {
			if x.poison {
				return poisonLane
			}
			// Where a local lies is a choice that is not tried, but it is not at null.
			t.doubtful = t.doubtful || t.isLocal(x.object) && (len(in) == 1 || in[0].object != in[1].object && (in[1] != lane{} || !t.reaches(x, 0)))
			bits = append(bits, x.bits.Lo)
		}
		if results = op(results[:0], bits); len(results) == 0 {
			return poisonLane
		}
		return plain(results[t.choose(len(results))])
	}
}

// reduction folds the lanes in order, which is one of the orders where there are several.
func (t *translator) reduction(combine string, instr *ir.Instr, out []lane, args [][]lane) {
	if scalar, renamed := map[string]string{"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum"}[combine]; renamed {
		combine = scalar
	}
	if t.isSource && (instr.Flags&ir.FastMath != 0 || strings.HasSuffix(combine, "num")) {
		panic(unsupported("a reduction with flags, or in a free order"))
	}
	op := t.scalarOperation(combine, &ir.Instr{Value: instr.Value, Args: []*ir.Value{&instr.Value}})
	in := make([]lane, 2)
	t.emit(func() {
		in[0] = args[0][0]
		for _, in[1] = range args[len(args)-1][2-len(args):] {
			in[0] = op(in)
		}
		out[0] = in[0]
	})
}

// move returns a step that only rearranges lanes or bits, or nil.
func (t *translator) move(name string, instr *ir.Instr, out []lane, args [][]lane) func() {
	index := func(x lane) (int, bool) {
		return int(x.bits.Lo), !x.poison && x.bits.Less(soft(uint64(len(args[0]))))
	}
	switch name {
	case "assume":
		return func() { undefinedUnless(args[0][0] == plain(1)) }
	case "get.active.lane.mask":
		return func() {
			for i := range out {
				index := args[0][0].bits.Add(soft(uint64(i)))
				if out[i] = plain(truth(index.Less(args[1][0].bits))); args[0][0].poison || args[1][0].poison {
					out[i] = poisonLane
				}
			}
		}
	case "freeze":
		types := leaves(instr.Type)
		return func() {
			for i, x := range args[0] {
				if out[i] = x; x.poison {
					out[i] = t.arbitrary(t.layout.SizeInBits(types[i]))
				}
			}
		}
	case "select":
		return func() {
			for i := range out {
				if condition := args[0][i%len(args[0])]; condition.poison {
					out[i] = poisonLane
				} else {
					out[i] = args[2-condition.bits.Lo][i]
				}
			}
		}
	case "extractelement":
		return func() {
			out[0] = poisonLane
			if i, inside := index(args[1][0]); inside {
				out[0] = args[0][i]
			}
		}
	case "insertelement":
		return func() {
			fill(out, poisonLane)
			if i, inside := index(args[2][0]); inside {
				copy(out, args[0])
				out[i] = args[1][0]
			}
		}
	case "shufflevector":
		mask, width := maskOf(instr.Args[2], len(out)), len(args[0])
		return func() {
			for i, pick := range mask {
				if out[i] = poisonLane; pick >= 0 {
					out[i] = args[pick/width][pick%width]
				}
			}
		}
	case "bitcast":
		return func() { regroup(out, instr.Type.Scalar().Bits, args[0], instr.Args[0].Type.Scalar().Bits) }
	}
	return nil
}

// maskOf returns the lanes that a shuffle picks, with -1 for poison.
func maskOf(v *ir.Value, count int) []int {
	mask := make([]int, count)
	for i := range mask {
		elem := v
		if len(v.Elems) > 0 {
			elem = v.Elems[i%len(v.Elems)]
		}
		if elem.Kind == ir.Scalar {
			mask[i] = int(elem.Bits.Int64())
		} else if elem.Kind != ir.Zero {
			mask[i] = -1
		}
	}
	return mask
}

// regroup reads the bits of some lanes, lowest first, as lanes of another width.
func regroup(to []lane, toWidth int, from []lane, fromWidth int) {
	if len(to) == len(from) {
		copy(to, from)
		return
	}
	clear(to)
	for bit := range len(to) * toWidth {
		source, target := from[bit/fromWidth], &to[bit/toWidth]
		if source.poison || target.poison {
			*target = poisonLane
		} else if source.bits.Bit(bit % fromWidth) {
			target.bits = target.bits.Or(softfloat.Bits{Lo: 1}.Shl(bit % toWidth))
		}
	}
}
