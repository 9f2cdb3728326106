package retype

import (
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

var errBitcast = errors.New("a bitcast ties the pair to the bits of its type")

// moveBits gives a new width to each integer that holds the bits of a float whose type changes: to
// those that a bitcast makes or takes, and to all that must have the same type as one of them.
func (s substitution) moveBits(source, target *ir.Function) error {
	results := [2]*ir.Value{{Kind: ir.Local, Type: source.Ret}, {Kind: ir.Local, Type: target.Ret}}
	groups := [][]*ir.Value{results[:]}
	for i := range min(len(source.Params), len(target.Params)) {
		groups = append(groups, []*ir.Value{&source.Params[i].Value, &target.Params[i].Value})
	}
	widths, isNamedConstant := map[*ir.Value]int{}, map[*ir.Value]bool{}
	var moved, unaligned []*ir.Value
	for side, f := range []*ir.Function{source, target} {
		for in := range f.Instructions() {
			groups = append(groups, alike(in, results[side]))
			if in.Op == "load" && in.Align == 0 {
				unaligned = append(unaligned, &in.Value)
			} else if in.Op == "store" && in.Align == 0 {
				unaligned = append(unaligned, in.Args[0])
			}
			if isNamed(in) {
				isNamedConstant[in.Args[0]] = true
			}
			bits, float := bitsOfFloat(in)
			if float != nil && !s.scalar(float).Equal(float) {
				if bits == nil {
					return errBitcast
				}
				widths[bits], moved = s.scalar(float).Bits, append(moved, bits)
			}
		}
	}
	for i := 0; i < len(moved); i++ {
		for _, group := range groups {
			for _, v := range group {
				if widths[v] == 0 && v.Type.Scalar().Equal(moved[i].Type.Scalar()) && slices.Contains(group, moved[i]) {
					widths[v], moved = widths[moved[i]], append(moved, v)
				}
			}
		}
	}
	for _, v := range moved {
		switch t := edit.Shaped(v.Type, ir.IntOf(widths[v])); {
		case slices.Contains(unaligned, v): // i64 and double differ in their default alignment
			return errors.New("a load or store of a float's bits has no align")
		case isNamedConstant[v]:
			*v = *edit.Int(t, 0) // its formula gives the value
		case v.Kind == ir.Local || v.Kind == ir.Poison || v.Kind == ir.Undef:
			v.Type = t
		case lane(v) == nil || attempt.NumberOf(v.Type.Scalar(), lane(v).Bits).Magnitude.BitLen() > 1:
			return fmt.Errorf("a bitcast ties the constant %s to the bits of its type, and it has no formula", v)
		default: // 0, 1 and -1 mean the same at any width
			*v = *edit.Bits(t, attempt.NumberOf(v.Type.Scalar(), lane(v).Bits).Signed())
		}
	}
	source.Ret, target.Ret = results[0].Type, results[1].Type
	return nil
}

// bitsOfFloat returns the float type that a bitcast takes or gives, and the value on its other side
// if that is an integer with the same lanes.
func bitsOfFloat(in *ir.Instr) (bits *ir.Value, float *ir.Type) {
	if in.Op != "bitcast" || in.Type.Equal(in.Args[0].Type) {
		return nil, nil
	}
	bits, float = in.Args[0], in.Type.Scalar()
	if float.Kind != ir.FloatType {
		bits, float = &in.Value, in.Args[0].Type.Scalar()
	}
	if float.Kind != ir.FloatType {
		return nil, nil
	}
	if t := bits.Type.Scalar(); t.Kind != ir.IntType || t.Bits != float.Bits {
		return nil, float
	}
	return bits, float
}

// alike returns the values of an instruction that must keep one scalar type if they have one.
func alike(in *ir.Instr, result *ir.Value) []*ir.Value {
	args := in.Args
	switch {
	case in.Op == "ret":
		return append([]*ir.Value{result}, args...)
	case in.Op == "extractelement" || in.Op == "insertelement" || in.Op == "shufflevector":
		args = args[:len(args)-1]
	case in.Op == "getelementptr" || in.Call != nil && (edit.Intrinsic(in) == "" || in.Type.Scalar().Kind != ir.IntType):
		return nil
	}
	return append([]*ir.Value{&in.Value}, args...)
}
