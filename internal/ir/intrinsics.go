package ir

import "strings"

// ConstrainedPrefix starts the name of a constrained intrinsic, after "llvm.".
const ConstrainedPrefix = "experimental.constrained."

var signatures = map[string]string{}

// DeclareIntrinsic has the reader check the calls of an intrinsic, named without "llvm." and types.
// The semantics call it for each that they describe, when they are initialized.
//
// A signature is "results:parameters" with one letter for each. Several results are a struct. A
// capital stands for one type throughout a signature, and all capitals for types with the same
// number of lanes.
//
//	F G  floating point     I J  integers    B  i1          A  any type
//	X    vector of floats   N    of integers V  any vector  e  that vector's element
//	k    an integer, scalar or with those lanes             n  a scalar integer
//	c i1   y i8   w i32   p pointer   v void                constants: 1 i1   4 i32   d double
//	r rounding mode   x exception behaviour   t fcmp predicate
func DeclareIntrinsic(name, signature string) { signatures[name] = signature }

// intrinsicName returns the longest checked intrinsic that a function's name begins with.
// Like LLVM, it does not hold the suffixes to the types.
func intrinsicName(function string) string {
	const longest = 64
	name, ok := strings.CutPrefix(function, "llvm.")
	if !ok || strings.Contains(name, ".element.unordered.atomic") {
		return ""
	}
	for base := name[:min(len(name), longest)]; base != ""; base = base[:max(0, strings.LastIndexByte(base, '.'))] {
		signature := signatures[base]
		if signature != "" && (base == name || strings.ContainsAny(signature, "FIXNVAnp")) { // only overloads have suffixes
			return base
		}
	}
	return ""
}

// A binding holds the types that a signature's capitals stand for.
type binding struct {
	types ['Z' - 'A' + 1]*Type
	shape *Type // the first of them
}

func (b *binding) match(letter byte, t *Type) bool {
	switch letter {
	case 'k':
		return t.Kind == IntType || t.holds(IntType) && sameShape(t, b.shape)
	case 'n':
		return t.Kind == IntType
	case 'e':
		return identical(t, b.shape.Scalar())
	case 'c', '1':
		return identical(t, i1)
	case 'y':
		return identical(t, i8)
	case 'w', '4':
		return identical(t, i32)
	case 'd':
		return identical(t, FloatOf(Double))
	case 'p':
		return t.Kind == PointerType
	case 'v':
		return t.Kind == VoidType
	case 'r', 'x', 't':
		return t == metadataType
	}
	if bound := b.types[letter-'A']; bound != nil {
		return identical(bound, t)
	}
	if b.types[letter-'A'] = t; b.shape == nil {
		b.shape = t
	}
	vector, ok := t.Kind == VectorType, sameShape(t, b.shape)
	switch letter {
	case 'F', 'G':
		return ok && t.holds(FloatType)
	case 'I', 'J':
		return ok && t.holds(IntType)
	case 'B':
		return ok && identical(t.Scalar(), i1)
	case 'X':
		return vector && t.holds(FloatType)
	case 'N':
		return vector && t.holds(IntType)
	}
	return vector || letter == 'A'
}

func matchesSignature(t *Type, results, params string) bool {
	resultTypes := []*Type{t.Elem}
	if len(results) > 1 && t.Elem.Kind == StructType && !t.Elem.Packed {
		resultTypes = t.Elem.Fields
	}
	if t.Variadic || len(t.Fields) != len(params) || len(resultTypes) != len(results) {
		return false
	}
	var b binding
	if i := strings.IndexAny(params, "XN"); i >= 0 { // first, for the elements before it
		b.shape = t.Fields[i]
	}
	for i, field := range t.Fields {
		if !b.match(params[i], field) {
			return false
		}
	}
	for i, result := range resultTypes {
		if !b.match(results[i], result) {
			return false
		}
	}
	return true
}

func (p *parser) checkIntrinsic(in *Instr, name string) {
	results, params, _ := strings.Cut(signatures[name], ":")
	if !matchesSignature(in.Call.Type, results, params) || !meetsSizeRule(in, name) {
		p.failAt(in.Pos, "llvm.%s cannot have type '%s'", name, in.Call.Type)
	}
	for i, arg := range in.Args {
		allowed := ""
		switch params[i] {
		case '1', '4', 'd':
			p.needImmediate(in, i)
		case 'r':
			allowed = "round.tonearest round.downward round.upward round.towardzero round.tonearestaway"
			if name != "fptrunc.round" {
				allowed += " round.dynamic"
			}
		case 'x':
			allowed = "fpexcept.ignore fpexcept.maytrap fpexcept.strict"
		case 't':
			allowed = floatPredicates
		}
		if allowed != "" && !hasWord(allowed, arg.Name) {
			p.failAt(in.Pos, "argument %d of llvm.%s must be one of: %s", i+1, name, allowed)
		}
	}
	switch {
	case name == "is.fpclass" && in.Args[1].Bits.BitLen() > 10:
		p.failAt(in.Pos, "the mask of llvm.is.fpclass has only 10 bits")
	case strings.Contains(name, ".fix"):
		limit := uint64(in.Type.Scalar().Bits)
		if name[0] == 's' {
			limit--
		}
		if in.Args[2].Bits.Uint64() > limit {
			p.failAt(in.Pos, "the scale of llvm.%s is above %d", name, limit)
		}
	}
}

// meetsSizeRule checks what a signature's letters cannot say.
func meetsSizeRule(in *Instr, name string) bool {
	bits := in.Type.Scalar().Bits
	switch name {
	case "bswap":
		return bits%16 == 0
	case "scmp", "ucmp":
		return bits >= 2
	case "stepvector":
		return bits >= 8
	case "experimental.constrained.powi":
		return identical(in.Args[1].Type, i32)
	case "experimental.constrained.fptrunc":
		return bits < in.Args[0].Type.Scalar().Bits
	case "experimental.constrained.fpext":
		return bits > in.Args[0].Type.Scalar().Bits
	}
	return true
}
