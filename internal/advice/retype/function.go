package retype

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
)

// function returns f with the types replaced. It goes through text, so that the reader checks it.
func (s substitution) function(f *ir.Function) (*ir.Function, error) {
	g := f.Clone()
	g.Ret = s.typ(g.Ret)
	for _, param := range g.Params {
		param.Type = s.typ(param.Type)
	}
	var callees []*ir.Function
	for in := range pairs.Instructions(g) {
		if err := s.instruction(in); err != nil {
			return nil, err
		}
		if in.Call != nil && in.Call.Callee.Func != nil {
			callees = append(callees, in.Call.Callee.Func)
		}
	}
	file, err := ir.Parse(f.Module.File, ir.Together(append(callees, g)...))
	if err == nil && len(file.Errors) > 0 {
		err = file.Errors[0]
	}
	if err != nil {
		return nil, errors.New("the result is not well-typed")
	}
	g = file.Module.Function(f.Name)
	g.Pos = f.Pos
	for i, block := range g.Blocks {
		for j, in := range block.Instrs {
			in.Pos = f.Blocks[i].Instrs[j].Pos
		}
	}
	return g, nil
}

func (s substitution) typ(t *ir.Type) *ir.Type {
	if t == nil {
		return nil
	}
	if t.Kind == ir.FloatType {
		if i := slices.Index(s.from, t.Float); i >= 0 {
			return ir.FloatOf(s.to[i])
		}
		return t
	}
	u := *t
	u.Elem, u.Fields = s.typ(t.Elem), slices.Clone(t.Fields)
	for i, field := range t.Fields {
		u.Fields[i] = s.typ(field)
	}
	if u.Equal(t) {
		return t
	}
	u.Name = ""
	return &u
}

func (s substitution) changes(t *ir.Type) bool { return s.typ(t) != t }

func (s substitution) instruction(in *ir.Instr) error {
	if in.Op == "bitcast" && (in.Type.Scalar().Kind == ir.FloatType || in.Args[0].Type.Scalar().Kind == ir.FloatType) {
		return errors.New("a bitcast ties the pair to the bits of its type")
	}
	in.Type, in.Elem = s.typ(in.Type), s.typ(in.Elem)
	for _, arg := range in.Args {
		if err := s.constant(arg); err != nil {
			return err
		}
	}
	if in.Call == nil || !s.changes(in.Call.Type) {
		return nil
	}
	in.Call.Type = s.typ(in.Call.Type)
	return s.callee(in.Call.Callee)
}

// callee redeclares an intrinsic, or a function that only takes values, such as a test's @use.
func (s substitution) callee(v *ir.Value) error {
	if v.Func == nil {
		return nil
	}
	f := v.Func.Clone()
	if strings.HasPrefix(f.Name, "llvm.") {
		f.Name = s.suffixes(f.Name)
	} else if f.IsDefinition() || f.Ret.Kind != ir.VoidType {
		return fmt.Errorf("%s exists at one type only", v.Ref())
	}
	f.Ret = s.typ(f.Ret)
	for _, param := range f.Params {
		param.Type = s.typ(param.Type)
	}
	v.Name, v.Func = f.Name, f
	return nil
}

// suffixes replaces the types in an intrinsic's name, such as the f32 of llvm.fabs.v4f32.
func (s substitution) suffixes(name string) string {
	spelled := [...]string{"f16", "bf16", "f32", "f64", "f128", "f80", "ppcf128"}
	parts := strings.Split(name, ".")
	for i, part := range parts {
		element := strings.TrimLeft(part, "nxv0123456789")
		if kind := slices.Index(spelled[:], element); kind >= 0 {
			parts[i] = strings.TrimSuffix(part, element) + spelled[s.typ(ir.FloatOf(ir.FloatKind(kind))).Float]
		}
	}
	return strings.Join(parts, ".")
}

// constant converts an operand in place. A local value is converted where it is defined.
func (s substitution) constant(v *ir.Value) error {
	switch {
	case v.Kind == ir.Local:
		return nil
	case v.Kind == ir.GlobalRef:
		return fmt.Errorf("%s exists at one type only", v.Ref())
	case v.Kind == ir.Expr:
		return s.instruction(v.Def)
	case v.Kind == ir.Scalar && s.changes(v.Type):
		converted := sameNumber(v, s.typ(v.Type))
		if converted == nil {
			return fmt.Errorf("the constant %s has no equal there", v)
		}
		*v = *converted
		return nil
	}
	v.Type = s.typ(v.Type)
	var err error
	for _, elem := range v.Elems {
		err = cmp.Or(err, s.constant(elem))
	}
	return err
}

// sameNumber returns the constant of type t that has the exact value of v, or nil.
// Of the NaNs, only the preferred ones have an equal.
func sameNumber(v *ir.Value, t *ir.Type) *ir.Value {
	spells := func(literal string) bool {
		back, err := ir.ParseConstant(v.Type, literal)
		return err == nil && back.Bits.Cmp(v.Bits) == 0
	}
	for _, literal := range []string{"+qnan", "-qnan"} {
		if spells(literal) {
			converted, _ := ir.ParseConstant(t, literal)
			return converted
		}
	}
	converted, err := ir.ParseConstant(t, literalOf(v))
	if err != nil || !spells(literalOf(converted)) {
		return nil
	}
	return converted
}

func literalOf(v *ir.Value) string {
	exact := display.DecodeFloat(v.Type.Float, v.Bits).Exact
	if !strings.Contains(exact, ".") {
		exact = strings.Replace(exact, "p", ".0p", 1) // LLVM's hexadecimal literals need a point
	}
	return exact
}
