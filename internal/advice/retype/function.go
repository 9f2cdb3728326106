package retype

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/report/display"
)

// functions returns both sides with the types replaced.
func (s substitution) functions(source, target *ir.Function) (_, _ *ir.Function, err error) {
	if !survivesReading(source) || !survivesReading(target) {
		return nil, nil, errors.New("a function or variable that the pair uses cannot be copied whole")
	}
	newSource, newTarget := source.Clone(), target.Clone()
	if err = s.moveBits(newSource, newTarget); err == nil {
		newSource, err = s.function(source, newSource)
	}
	if err == nil {
		newTarget, err = s.function(target, newTarget)
	}
	return newSource, newTarget, err
}

// function replaces the floating-point types in g, a copy of f.
func (s substitution) function(f, g *ir.Function) (_ *ir.Function, obstacle error) {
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
	constants := map[*ir.Instr]*ir.Value{} // kept from the retyping, which would take them for literals
	for in := range f.Instructions() {
		obstacle = cmp.Or(obstacle, tie(in, retyping))
		if isNamed(in) {
			named := edit.Counterpart(g, in)
			v, err := s.named(in, retyping.Type(named.Type))
			named.Name, named.Args[0] = s.renamed(in.Name), &ir.Value{Kind: ir.Poison, Type: named.Type}
			constants[named], obstacle = v, cmp.Or(obstacle, err)
		}
	}
	if retyping.Apply(g); obstacle != nil {
		return nil, obstacle
	}
	for in, v := range constants {
		in.Args[0] = v
	}
	return reread(g, f)
}

// reread has the reader check g, a copy of f with other types. It puts back what the printer leaves out.
func reread(g, f *ir.Function) (*ir.Function, error) {
	g, err := edit.Reread(g)
	if err != nil {
		return nil, errors.New("the result is not well-typed")
	}
	g.Pos, g.Linking, g.Metadata = f.Pos, f.Linking, restored(g.Metadata, f.Metadata)
	for i, block := range g.Blocks {
		for j, in := range block.Instrs {
			old := f.Blocks[i].Instrs[j]
			in.Pos, in.Metadata = old.Pos, restored(in.Metadata, old.Metadata)
		}
	}
	return g, nil
}

func restored(printed, all []ir.Attachment) []ir.Attachment {
	all = slices.Clone(all)
	for i, a := range all {
		if j := slices.IndexFunc(printed, func(p ir.Attachment) bool { return p.Name == a.Name }); j >= 0 {
			all[i] = printed[j]
		}
	}
	return all
}

// survivesReading reports whether a function and all that it uses come out of reread as they went in.
func survivesReading(f *ir.Function) bool {
	g, err := reread(f, f)
	return err == nil && pairs.Whole(f) == pairs.Whole(g)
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
	if in.Call != nil && r.Type(in.Call.Type) != in.Call.Type {
		if f := in.Call.Callee.Func; f != nil && !strings.HasPrefix(f.Name, "llvm.") && (f.IsDefinition() || f.Ret.Kind != ir.VoidType) {
			return fmt.Errorf("%s exists at one type only", in.Call.Callee.Ref())
		}
	}
	for _, v := range in.Args {
		switch v.Kind {
		case ir.GlobalRef:
			return fmt.Errorf("%s exists at one type only", v.Ref())
		case ir.Expr:
			if _, float := bitsOfFloat(v.Def); float != nil {
				return errBitcast
			}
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
