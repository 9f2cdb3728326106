package retype

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/report/display"
)

// function returns f with the types replaced.
func (s substitution) function(f *ir.Function) (_ *ir.Function, obstacle error) {
	retyping := edit.Retyping{Scalar: s.scalar, Constant: func(v *ir.Value, to *ir.Type) *ir.Value {
		if to.Equal(v.Type) {
			return v
		}
		converted := sameNumber(v, to)
		if converted == nil && obstacle == nil {
			obstacle = fmt.Errorf("the constant %s has no equal there", v)
		}
		return cmp.Or(converted, v)
	}}
	for in := range f.Instructions() {
		obstacle = cmp.Or(obstacle, tie(in, retyping))
	}
	g := f.Clone()
	if retyping.Apply(g); obstacle != nil {
		return nil, obstacle
	}
	g, err := edit.Reread(g)
	if err != nil {
		return nil, errors.New("the result is not well-typed")
	}
	g.Pos = f.Pos
	for i, block := range g.Blocks {
		for j, in := range block.Instrs {
			in.Pos = f.Blocks[i].Instrs[j].Pos
		}
	}
	return g, nil
}

func (s substitution) scalar(t *ir.Type) *ir.Type {
	if i := slices.Index(s.from, t.Float); t.Kind == ir.FloatType && i >= 0 {
		return ir.FloatOf(s.to[i])
	}
	return t
}

// tie says what keeps an instruction at its types. An intrinsic exists at all of them, and so does
// a function that only takes values, such as a test's @use.
func tie(in *ir.Instr, r edit.Retyping) (err error) {
	if in.Op == "bitcast" && (in.Type.Scalar().Kind == ir.FloatType || in.Args[0].Type.Scalar().Kind == ir.FloatType) {
		return errors.New("a bitcast ties the pair to the bits of its type")
	}
	if in.Call != nil && r.Type(in.Call.Type) != in.Call.Type {
		if f := in.Call.Callee.Func; f != nil && !strings.HasPrefix(f.Name, "llvm.") && (f.IsDefinition() || f.Ret.Kind != ir.VoidType) {
			return fmt.Errorf("%s exists at one type only", in.Call.Callee.Ref())
		}
	}
	for _, v := range in.Args {
		if v.Kind == ir.GlobalRef {
			return fmt.Errorf("%s exists at one type only", v.Ref())
		} else if v.Kind == ir.Expr {
			err = cmp.Or(err, tie(v.Def, r))
		}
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
