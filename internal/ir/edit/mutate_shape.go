package edit

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// selfContained reports whether f is one block of operations on numbers, which may move to
// another function or take other types.
func selfContained(f *ir.Function) bool {
	for in := range f.Instructions() {
		if in.Call != nil && Intrinsic(in) == "" && !isSink(in) || suffix(in.Type) == "" && in.Type.Kind != ir.VoidType && in.Type.Kind != ir.StructType ||
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return holds(v.Type, ir.PointerType) || v.Kind == ir.Expr }) {
			return false
		}
	}
	return len(f.Blocks) == 1
}

// isSink reports whether an instruction only hands one number to a declared function.
func isSink(in *ir.Instr) bool {
	if in.Call == nil || in.Type.Kind != ir.VoidType || len(in.Args) != 1 || suffix(in.Args[0].Type) == "" {
		return false
	}
	callee := in.Call.Callee.Func
	return callee != nil && !callee.IsDefinition() && !callee.Variadic && !strings.HasPrefix(callee.Name, "llvm.")
}

// nameSinks names each sink after its type, so that functions of several types fit in one module.
func nameSinks(f *ir.Function) {
	for _, in := range slices.Collect(f.Instructions()) {
		if isSink(in) {
			Call(f, in, "", "use."+suffix(in.Args[0].Type), Void, in.Args[0])
			Remove(f, in)
		}
	}
}

// Detach cuts f loose from its module, of which it keeps only the declarations that it calls. It
// reports whether that is all that f needs.
func Detach(f *ir.Function) bool {
	nameSinks(f)
	for in := range f.Instructions() {
		if in.Call != nil && in.Call.Callee.Func != nil && !in.Call.Callee.Func.IsDefinition() {
			in.Call.Callee.Func = in.Call.Callee.Func.Clone()
			in.Call.Callee.Func.Module = nil
		}
	}
	f.Module = nil
	parsed, err := ir.Parse("", Text(f))
	return err == nil && len(parsed.Errors) == 0 && parsed.Module.Function(f.Name).Err == nil && len(parsed.Module.Globals) == 0 &&
		!slices.ContainsFunc(parsed.Module.Functions, func(g *ir.Function) bool { return g.IsDefinition() && g.Name != f.Name })
}

// ReplaceType gives f another scalar type in the place of one. Constants keep their meaning: the
// largest number stays the largest. It reports whether f could be changed.
func ReplaceType(f *ir.Function, from, to *ir.Type) bool {
	r := Retyping{
		Scalar: func(t *ir.Type) *ir.Type {
			if t.Equal(from) {
				return to
			}
			return t
		},
		Constant: likeConstant,
	}
	for in := range f.Instructions() {
		if in.Call != nil && Intrinsic(in) == "" && !isSink(in) && r.Type(in.Call.Type) != in.Call.Type {
			return false
		}
	}
	r.Apply(f)
	nameSinks(f)
	for _, in := range slices.Collect(f.Instructions()) {
		if in.Op != "fpext" && in.Op != "fptrunc" {
			continue
		}
		if in.Type.Equal(in.Args[0].Type) {
			Replace(f, &in.Value, in.Args[0])
			Remove(f, in)
		} else if in.Op = "fpext"; in.Type.Scalar().Bits < in.Args[0].Type.Scalar().Bits {
			in.Op = "fptrunc"
		}
	}
	return !from.Equal(to)
}

// likeConstant returns the constant of another type that plays the same part as v.
func likeConstant(v *ir.Value, to *ir.Type) *ir.Value {
	if v.Type.Equal(to) {
		return v
	}
	if to.Kind == ir.IntType {
		n := new(big.Int).Set(v.Bits)
		if n.Bit(v.Type.Bits-1) == 1 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(v.Type.Bits)))
		}
		return Bits(to, n)
	}
	from, x := Number(v)
	f := Format(to.Float)
	y, _ := f.Convert(from, from.Abs(x), softfloat.NearestEven)
	switch magnitude := from.Abs(x); {
	case from.Classify(x) == softfloat.SNaN:
		y = f.Inf().Or(softfloat.Bits{Lo: 1})
	case from.IsSubnormal(x):
		y = softfloat.Bits{Lo: 1}
	case magnitude == from.MinNormal():
		y = f.MinNormal()
	case magnitude == from.Max():
		y = f.Max()
	}
	if from.Sign(x) {
		y = f.Neg(y)
	}
	return Float(to, y)
}

func (s site) changeType() bool {
	from := s.in.Type.Scalar()
	if len(s.in.Args) > 0 && s.chance(2) {
		from = pick(s.Rand, s.in.Args...).Type.Scalar()
	}
	switch {
	case from.Kind == ir.FloatType:
		kind := pick(s.Rand, ir.Half, ir.Half, ir.BFloat, ir.Float, ir.Double, pick(s.Rand, ir.FloatKinds...))
		return ReplaceType(s.f, from, ir.FloatOf(kind))
	case from.Kind == ir.IntType && from.Bits > 1 && selfContained(s.f):
		return ReplaceType(s.f, from, ir.IntOf(pick(s.Rand, 8, 16, 32, 64, 2+s.IntN(63))))
	}
	return false
}

// setLanes gives every number of f that many lanes, or for 0 makes it a scalar. A constant repeats
// one of its lanes. It reports whether f works lane by lane, as that needs.
func setLanes(f *ir.Function, lanes, keep int) bool {
	if !selfContained(f) {
		return false
	}
	reshape := func(t *ir.Type) *ir.Type {
		if lanes == 0 || t.Kind == ir.VoidType {
			return t.Scalar()
		}
		return ir.VectorOf(lanes, t.Scalar())
	}
	for in := range f.Instructions() {
		name := Intrinsic(in)
		if strings.Contains(in.Op+name, "element") || strings.Contains(in.Op+name, "vector") || in.Type.Kind == ir.StructType || name == "assume" {
			return false
		}
		in.Type = reshape(in.Type)
		for i, v := range in.Args {
			if i > 0 && (name == "is.fpclass" || name == "powi" || name == "abs" || name == "ctlz" || name == "cttz") {
				continue
			}
			if len(v.Elems) > 0 {
				v = v.Elems[keep%len(v.Elems)]
			}
			switch v.Kind {
			case ir.Scalar:
				in.Args[i] = Spread(reshape(v.Type), v)
			case ir.Poison, ir.Undef, ir.Zero:
				in.Args[i] = &ir.Value{Kind: v.Kind, Type: reshape(v.Type)}
			}
		}
	}
	f.Ret = reshape(f.Ret)
	for _, param := range f.Params {
		param.Type = reshape(param.Type)
	}
	redeclareAll(f)
	nameSinks(f)
	return true
}

func (s site) vectorize() bool {
	if !setLanes(s.f, 2, s.IntN(4)) {
		return false
	}
	s.changeLane()
	return true
}

// Splice is the mutation that joins a function and one of the detached donors: the donor works on one of the
// function's operands, and its result takes that operand's place.
func Splice(donors []*ir.Function) Mutation {
	return Mutation{"splice", func(s site) bool {
		arg := s.operand(isFloat)
		if arg == nil || len(donors) == 0 || s.in.Op == "phi" {
			return false
		}
		donor, t := pick(s.Rand, donors...).Clone(), (*arg).Type
		inputs := slices.DeleteFunc(slices.Clone(donor.Params), func(p *ir.Param) bool { return !isFloat(&p.Value) })
		input := &pick(s.Rand, inputs...).Value
		ReplaceType(donor, input.Type.Scalar(), t.Scalar())
		if !input.Type.Equal(t) && !setLanes(donor, t.Len, 0) || !input.Type.Equal(t) {
			return false
		}
		isResult := s.in == last(s.f) && soleResult(s.f) != nil
		if !isResult && !donor.Ret.Equal(t) {
			return false
		}
		Replace(donor, input, *arg)
		if result := s.inline(donor, input); isResult {
			setResult(s.f, result)
		} else {
			*arg = result
		}
		return true
	}}
}

// CanDonate reports whether Splice can use f.
func CanDonate(f *ir.Function) bool {
	const most = 6
	return selfContained(f) && len(f.Blocks[0].Instrs) <= most && soleResult(f) != nil && suffix(f.Ret) != "" &&
		slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return isFloat(&p.Value) }) &&
		!slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return suffix(p.Type) == "" })
}

// inline moves the donor's instructions before the site, and its parameters but one to the function.
func (s site) inline(donor *ir.Function, bound *ir.Value) (result *ir.Value) {
	for _, param := range donor.Params {
		if &param.Value != bound {
			Replace(donor, &param.Value, AddParam(s.f, "new", param.Type))
			s.f.Params[len(s.f.Params)-1].Attrs = param.Attrs
		}
	}
	instrs := donor.Blocks[0].Instrs
	for _, in := range instrs[:len(instrs)-1] {
		moved := Insert(s.f, s.in, "s", in.Op, in.Type, in.Args...)
		moved.Flags, moved.Pred, moved.Indices, moved.Call = in.Flags, in.Pred, in.Indices, in.Call
		Replace(donor, &in.Value, &moved.Value)
	}
	return soleResult(donor)
}
