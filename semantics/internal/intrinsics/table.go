// Package intrinsics describes the large families of intrinsics as tables: those of the targets, and
// the vector-predicated ones. A table is built when one of its intrinsics is first met.
package intrinsics

import (
	"slices"
	"strings"
	"sync"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

// A row describes the intrinsics that share a signature and a meaning.
type row struct {
	// names are spelt without the family's prefix and type suffixes. Spaces part them, and braces
	// hold alternatives, as in a shell.
	names string
	// signature is in the letters of fits. It also says which part each operand plays.
	signature string
	run       operation
}

type operation func(c *call) val.Value

// A family holds the intrinsics whose names share a prefix.
type family struct {
	prefix string
	// nan is the manual's rule for the bits of a NaN result, or nil if the LangRef's is all there is.
	nan      nanRule
	flushing flushing
	rows     func() map[string]*row
}

var families = []family{
	{"llvm.x86.", firstNaN, butHalves, indexed(x86Arithmetic, x86Halves, x86Moves, x86Integers)},
	{"llvm.aarch64.", signallingFirst, byMode, indexed(neon, sveArithmetic, sveIntegers, sveMoves, sveAcrossGranules)},
	{"llvm.amdgcn.", nil, byMode, indexed(amdArithmetic, amdWave, amdComponents)},
	{"llvm.nvvm.", nil, byMode, indexed(nvptx)},
	{"llvm.wasm.", nil, byMode, indexed(wasm)},
	{"llvm.vp.", nil, byMode, indexed(predicated)},
	{"llvm.convert.", nil, byMode, indexed(storageFormats)},
}

func indexed(tables ...func() []row) func() map[string]*row {
	return sync.OnceValue(func() map[string]*row {
		index := map[string]*row{}
		for _, table := range tables {
			for _, r := range table() {
				for pattern := range strings.FieldsSeq(r.names) {
					for _, name := range expand(pattern) {
						index[name] = &r
					}
				}
			}
		}
		return index
	})
}

// expand returns the names that a pattern stands for. Braces do not nest.
func expand(pattern string) (names []string) {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	alternatives, after, _ := strings.Cut(rest, "}")
	for alternative := range strings.SplitSeq(alternatives, ",") {
		names = append(names, expand(before+alternative+after)...)
	}
	return names
}

// find returns the row of a call, if it has one and fits it.
func find(in *ir.Instr) (f *family, name string, r *row) {
	callee := scan.CalleeName(in)
	for i := range families {
		if f = &families[i]; strings.HasPrefix(callee, f.prefix) {
			name = strings.TrimPrefix(scan.IntrinsicName(callee), f.prefix)
			if r = f.rows()[name]; r != nil && fits(r.signature, in) {
				return f, name, r
			}
		}
	}
	return nil, "", nil
}

// isStrict reports whether a call computes with floats under strictfp, where it would read a rounding
// mode and raise exceptions.
func (r *row) isStrict(caller *ir.Function, in *ir.Instr) bool {
	return strings.ContainsAny(r.signature, "FG") && (caller.Attrs.Has("strictfp") || in.Call.Attrs.Has("strictfp"))
}

// Operation returns the meaning of a call to an intrinsic. One that no table describes is opaque, and
// so is a strict one.
func Operation(s *core.Site, opaque core.Operation) core.Operation {
	f, name, r := find(s.In)
	// An opaque call gives the same each time, and LLVM's own arithmetic need not.
	if callee := scan.CalleeName(s.In); r == nil && s.In.Type.Scalar().Kind == ir.FloatType &&
		(strings.HasPrefix(callee, "llvm.vp.") || strings.HasPrefix(callee, "llvm.vector.partial.reduce.")) {
		unsupported.Raise("intrinsic @%s", callee)
	}
	if r == nil || r.isStrict(s.Fn, s.In) {
		return opaque
	}
	return func(s *core.Site) val.Value {
		_, roles, _ := strings.Cut(r.signature, ":")
		return r.run(&call{Site: s, name: name, words: strings.Split(name, "."), roles: roles, nan: f.nan, flushing: f.flushing, opaque: opaque})
	}
}

// Describes reports whether an instruction calls an intrinsic that a table describes.
func Describes(in *ir.Instr) bool {
	_, _, r := find(in)
	return r != nil
}

// fits reports whether a call has a signature, "result:operands" with one letter for each. A capital
// stands for one type throughout, scalar or vector. A final * takes any further operands.
//
//	F G  floats to compute with    I J  integers    A  integers or floats to move    v  void
//	e    an element of the first vector             n  a scalar integer              p  a pointer
//	k    a constant integer                         r  one that gives x86's rounding mode
//	m    a mask: idle lanes are zero, or those of s            s  the idle lanes of the result
//	g    a mask: idle lanes are those of the first operand     u  the upper lanes of the result
//	t    metadata                                              ?  anything
func fits(signature string, in *ir.Instr) bool {
	letters, open := strings.CutSuffix(strings.Replace(signature, ":", "", 1), "*")
	if len(letters) > len(in.Args)+1 || !open && len(letters) <= len(in.Args) {
		return false
	}
	values, bound := append([]*ir.Value{&in.Value}, in.Args...), map[rune]*ir.Type{}
	for i, letter := range letters {
		t := values[i].Type
		if 'A' <= letter && letter <= 'Z' && bound[letter] == nil {
			bound[letter] = t
		}
		if same := bound[letter]; same != nil && !same.Equal(t) || !plays(letter, values[i], values) {
			return false
		}
	}
	return true
}

func plays(letter rune, v *ir.Value, all []*ir.Value) bool {
	t := v.Type
	isInteger := t.Scalar().Kind == ir.IntType && t.Scalar().Bits <= 64
	isFloat := t.Scalar().Kind == ir.FloatType && t.Scalar().Bits <= 64
	switch letter {
	case 'F', 'G':
		return isFloat
	case 'I', 'J':
		return isInteger
	case 'A':
		return isInteger || isFloat
	case 'v':
		return t.Kind == ir.VoidType
	case 'e':
		i := slices.IndexFunc(all, func(x *ir.Value) bool { return x.Type.Kind == ir.VectorType && x.Type.Elem.Bits > 1 })
		return i >= 0 && all[i].Type.Elem.Equal(t) && (isInteger || isFloat)
	case 'n':
		return t.Kind == ir.IntType && isInteger
	case 'p':
		return t.Scalar().Kind == ir.PointerType
	case 'k', 'r':
		return t.Kind == ir.IntType && (v.Kind == ir.Scalar || v.Kind == ir.Zero)
	case 'm', 'g':
		return isInteger && (t.Kind == ir.IntType || t.Elem.Bits == 1)
	case 's', 'u':
		return t.Equal(all[0].Type)
	case 't':
		return v.Kind == ir.MetadataOp
	}
	return true
}
