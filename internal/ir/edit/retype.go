package edit

import (
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// A Retyping replaces the scalar types of a function.
type Retyping struct {
	Scalar func(*ir.Type) *ir.Type
	// Constant returns what a scalar constant becomes. It is asked even if the type stays.
	Constant func(v *ir.Value, to *ir.Type) *ir.Value
}

// Type returns t with its scalars replaced, or t itself if none changes.
func (r Retyping) Type(t *ir.Type) *ir.Type {
	if t == nil {
		return nil
	}
	if t.Kind == ir.IntType || t.Kind == ir.FloatType {
		return r.Scalar(t)
	}
	u := *t
	u.Name, u.Elem, u.Fields = "", r.Type(t.Elem), slices.Clone(t.Fields)
	for i, field := range t.Fields {
		u.Fields[i] = r.Type(field)
	}
	if t.Kind == ir.OtherType || u.Equal(t) {
		return t
	}
	return &u
}

// Apply retypes f, and declares its callees anew. The outcome need not be well-typed.
func (r Retyping) Apply(f *ir.Function) {
	f.Ret = r.Type(f.Ret)
	for _, param := range f.Params {
		param.Type = r.Type(param.Type)
	}
	for in := range f.Instructions() {
		r.instruction(in)
	}
	redeclareAll(f)
}

func redeclareAll(f *ir.Function) {
	for in := range f.Instructions() {
		if in.Call != nil && in.Call.Callee.Func != nil && !in.Call.Callee.Func.IsDefinition() && !in.Call.Type.Variadic {
			redeclare(in)
		}
	}
}

func (r Retyping) instruction(in *ir.Instr) {
	in.Type, in.Elem = r.Type(in.Type), r.Type(in.Elem)
	args := in.Args
	if in.Op == "shufflevector" || Intrinsic(in) == "is.fpclass" {
		args = args[:len(args)-1] // a mask is a part of its operation
	}
	for _, arg := range args {
		r.operand(arg)
	}
}

// operand converts a constant in place. A local value is converted where it is defined.
func (r Retyping) operand(v *ir.Value) {
	switch v.Kind {
	case ir.Local:
	case ir.Expr:
		r.instruction(v.Def)
	case ir.Scalar:
		*v = *r.Constant(v, r.Type(v.Type))
	default:
		v.Type = r.Type(v.Type)
		for _, elem := range v.Elems {
			r.operand(elem)
		}
	}
}

// Intrinsic returns the checked intrinsic that an instruction calls, such as "fabs", or "".
func Intrinsic(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Func == nil {
		return ""
	}
	return in.Call.Callee.Func.Intrinsic
}

// redeclare gives a call's callee the types of the call, in an intrinsic's name too.
func redeclare(in *ir.Instr) {
	f := in.Call.Callee.Func.Clone()
	if len(f.Params) != len(in.Args) {
		return
	}
	suffixes := map[string]string{}
	change := func(t **ir.Type, to *ir.Type) {
		suffixes[suffix(*t)] = suffix(to)
		for i, field := range (*t).Fields[:min(len((*t).Fields), len(to.Fields))] {
			suffixes[suffix(field)] = suffix(to.Fields[i])
		}
		*t = to
	}
	for i, param := range slices.Backward(f.Params) {
		change(&param.Type, in.Args[i].Type)
	}
	change(&f.Ret, in.Type)
	if parts := strings.Split(f.Name, "."); parts[0] == "llvm" {
		for i, part := range parts {
			if fresh := suffixes[part]; fresh != "" {
				parts[i] = fresh
			}
		}
		f.Name = strings.Join(parts, ".")
	}
	in.Call.Callee.Name, in.Call.Callee.Func, in.Call.Type = f.Name, f, f.Signature()
}

// suffix spells a type as in the name of an intrinsic, such as "v4f32", or returns "".
func suffix(t *ir.Type) string {
	switch {
	case t.Kind == ir.FloatType:
		return [...]string{"f16", "bf16", "f32", "f64", "f128", "f80", "ppcf128"}[t.Float]
	case t.Kind == ir.IntType:
		return t.String()
	case t.Kind != ir.VectorType || t.Elem.Kind == ir.PointerType:
		return ""
	case t.Scalable:
		return "nxv" + strconv.Itoa(t.Len) + suffix(t.Elem)
	}
	return "v" + strconv.Itoa(t.Len) + suffix(t.Elem)
}
