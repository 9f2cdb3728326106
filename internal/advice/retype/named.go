package retype

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// isNamed reports whether an instruction is a constant with a formula for its name, as in
//
//	%"2^(p-1)" = freeze float 8388608.0
//
// To LLVM and every other tool that is just the constant.
func isNamed(in *ir.Instr) bool {
	if in.Op != "freeze" || lane(in.Args[0]) == nil {
		return false
	}
	return strings.ContainsAny(in.Name, "^*/+()") || slices.ContainsFunc(strings.Split(in.Name, "-"), func(word string) bool {
		return properties[strings.TrimSpace(word)] != nil
	})
}

// lane returns the one number that a constant has in all its lanes, or nil.
func lane(v *ir.Value) *ir.Value {
	switch t := v.Type.Scalar(); {
	case t.Kind != ir.FloatType && t.Kind != ir.IntType:
	case v.Kind == ir.Scalar:
		return v
	case v.Kind == ir.Zero:
		return edit.Int(t, 0)
	case len(v.Elems) > 0 && !slices.ContainsFunc(v.Elems, func(e *ir.Value) bool { return e.Kind != ir.Scalar || e.Bits.Cmp(v.Elems[0].Bits) != 0 }):
		return v.Elems[0]
	}
	return nil
}

// checkNames returns the first formula that cannot be read, or that is not the constant beside it.
func checkNames(kinds []ir.FloatKind, functions ...*ir.Function) error {
	for _, f := range functions {
		for in := range f.Instructions() {
			if !isNamed(in) {
				continue
			}
			v, err := substitution{kinds, kinds}.named(in, in.Type)
			if err == nil && lane(v).Bits.Cmp(lane(in.Args[0]).Bits) != 0 {
				err = fmt.Errorf("%s is %s, not %s", in.Ref(), lane(v), lane(in.Args[0]).Ref())
			}
			if err != nil {
				return fmt.Errorf("line %d: %w", in.Pos.Line, err)
			}
		}
	}
	return nil
}

// named returns the constant of type t for a written instruction's formula.
func (s substitution) named(in *ir.Instr, t *ir.Type) (*ir.Value, error) {
	x, err := s.evaluate(in.Name, in.Type.Scalar())
	if errors.Is(err, errNoPrecision) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("in %s, %w", in.Ref(), err)
	}
	if scalar := t.Scalar(); scalar.Kind == ir.FloatType {
		if bits, flags := edit.Format(scalar.Float).FromRat(x, softfloat.NearestEven); flags&softfloat.Inexact == 0 {
			return edit.Float(t, bits), nil
		}
	} else if n := x.Num(); x.IsInt() && (n.Sign() >= 0 && n.BitLen() <= scalar.Bits || n.Sign() < 0 && new(big.Int).Not(n).BitLen() < scalar.Bits) {
		return edit.Bits(t, n), nil
	}
	return nil, fmt.Errorf("%s does not fit its type", in.Ref())
}

// renamed returns a formula that speaks of the new types.
func (s substitution) renamed(text string) string {
	return token.ReplaceAllStringFunc(text, func(word string) string {
		if i := slices.IndexFunc(s.from, func(kind ir.FloatKind) bool { return kind.String() == word }); i >= 0 {
			return s.to[i].String()
		}
		return word
	})
}
