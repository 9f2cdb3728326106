package ir

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

func (p *parser) checkHeader(f *Function) {
	p.checkAttrs(f.Attrs, onFunction, nil, f.Pos)
	p.checkAttrs(f.RetAttrs, onResult, f.Ret, f.Pos)
	intrinsic := strings.HasPrefix(f.Name, "llvm.")
	if f.Ret == tokenType && !intrinsic {
		p.failAt(f.Pos, "only an intrinsic can return a token")
	}
	for _, param := range f.Params {
		if param.Type == labelType || !intrinsic && (!param.Type.isMember() || param.Attrs.Has("immarg")) {
			p.failAt(f.Pos, "parameter '%%%s' suits only an intrinsic", param.Name)
		}
		p.checkParamAttrs(param.Attrs, param.Type, f.Ret, f.Pos)
	}
}

func (p *parser) checkParamAttrs(attrs Attrs, t, result *Type, pos Pos) {
	p.checkAttrs(attrs, onParam, t, pos)
	if attrs.Has("returned") && !identical(t, result) && (t.Kind != VectorType || result.Kind != VectorType || !bitcastable(t, result)) {
		p.failAt(pos, "a parameter of type '%s' cannot be returned as '%s'", t, result)
	}
}

// checkAttrs checks the attributes of a function, or of a parameter or result of type t.
func (p *parser) checkAttrs(attrs Attrs, place attrUse, t *Type, pos Pos) {
	for i := range attrs {
		a := &attrs[i]
		use := attrUses(a.Name)
		if use != 0 && use&place == 0 {
			p.failAt(pos, "'%s' is not an attribute of a %s", a.Name,
				map[attrUse]string{onFunction: "function", onParam: "parameter", onResult: "result"}[place])
		}
		if a.Name == "initializes" && !a.Quoted && !validOffsets(a.Text) {
			p.failAt(pos, "initializes needs ranges that rise, and neither meet nor overlap")
		}
		if use != 0 && t != nil && !a.suits(use, t) {
			p.failAt(pos, "'%s' does not apply to type '%s'", a, t)
		}
	}
}

// validOffsets checks a list such as "(0, 4), (8, 12)".
func validOffsets(text string) bool {
	bounds := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(), \t\n", r) })
	var last int64
	for i, bound := range bounds {
		n, err := strconv.ParseInt(bound, 10, 64)
		if err != nil || i > 0 && n <= last {
			return false
		}
		last = n
	}
	return len(bounds) > 0 && len(bounds)%2 == 0
}

func (a *Attr) suits(use attrUse, t *Type) bool {
	switch {
	case a.Name == "nofpclass":
		return t.TakesFastMath()
	case a.Name == "range":
		return identical(t.Scalar(), a.Type)
	case a.Name == "align":
		return t.holds(PointerType)
	case use&pointersOnly != 0:
		return t.Kind == PointerType
	case use&integersOnly != 0:
		return t.Kind == IntType
	}
	return t.Kind != VoidType || a.Name != "noundef"
}

func (p *parser) checkCall(in *Instr) {
	c := in.Call
	if n := len(c.Type.Fields); len(in.Args) < n || len(in.Args) > n && !c.Type.Variadic {
		p.failAt(in.Pos, "'%s' takes %d arguments, not %d", c.Type, n, len(in.Args))
	}
	callee := c.Callee.Func
	intrinsic := callee != nil && strings.HasPrefix(callee.Name, "llvm.")
	if intrinsic && !callee.hasType(c.Type) {
		p.failAt(in.Pos, "'@%s' has type '%s', not '%s'", callee.Name, callee.Signature(), c.Type)
	}
	p.checkAttrs(c.Attrs, onFunction, nil, in.Pos)
	p.checkAttrs(c.RetAttrs, onResult, in.Type, in.Pos)
	for i, arg := range in.Args {
		if i < len(c.Type.Fields) {
			p.needType(in, arg, c.Type.Fields[i])
			p.need(intrinsic || arg.Type != metadataType, in, "an intrinsic to take metadata", c.Type)
		}
		p.checkParamAttrs(c.ArgAttrs[i], arg.Type, in.Type, in.Pos)
		if intrinsic && i < len(callee.Params) && callee.Params[i].Attrs.Has("immarg") && callee.Intrinsic == "" {
			p.needImmediate(in, i)
		}
	}
	if intrinsic && callee.Intrinsic != "" {
		p.checkIntrinsic(in, callee.Intrinsic)
	}
}

func (p *parser) needImmediate(in *Instr, i int) {
	if in.Args[i].Kind != Scalar {
		p.failAt(in.Pos, "argument %d of '@%s' must be a number, not '%s'", i+1, in.Call.Callee.Name, in.Args[i].Ref())
	}
}

// checkAttachment checks the metadata that says something about a result's value.
func (p *parser) checkAttachment(in *Instr, a Attachment, pos Pos) {
	var fits, wellFormed bool
	single := func(t *Type) bool {
		return len(a.Args) == 1 && a.Args[0].Kind == Scalar && identical(a.Args[0].Type, t)
	}
	switch a.Name {
	case "range":
		fits, wellFormed = (in.Op == "load" || in.Call != nil) && in.Type.holds(IntType), validRanges(a.Args, in.Type.Scalar())
	case "fpmath":
		fits = in.Type.TakesFastMath()
		wellFormed = single(FloatOf(Float)) && a.Args[0].Bits.Sign() > 0 && a.Args[0].Bits.Uint64() <= uint64(math.Float32bits(math.MaxFloat32))
	case "nofpclass":
		fits = in.Op == "load" && in.Type.TakesFastMath()
		wellFormed = single(i32) && a.Args[0].Bits.Sign() > 0 && a.Args[0].Bits.BitLen() <= 10
	case "nonnull":
		fits, wellFormed = in.Op == "load" && in.Type.Kind == PointerType, !a.Opaque && len(a.Args) == 0
	case "align", "dereferenceable", "dereferenceable_or_null":
		fits, wellFormed = (in.Op == "load" || in.Op == "inttoptr") && in.Type.Kind == PointerType, single(i64)
	default:
		return
	}
	if !fits {
		p.failAt(pos, "!%s does not apply to %s of type '%s'", a.Name, in.Op, in.Type)
	}
	if !wellFormed {
		p.failAt(pos, "malformed !%s for type '%s'", a.Name, in.Type)
	}
}

// validRanges reports whether the bounds are pairs of type t, rising, that neither meet nor overlap.
func validRanges(bounds []*Value, t *Type) bool {
	if len(bounds) == 0 || len(bounds)%2 != 0 {
		return false
	}
	for _, v := range bounds {
		if v.Kind != Scalar || t.Kind != IntType || !identical(v.Type, t) {
			return false
		}
	}
	// Measured from the first bound, round the circle, each must lie beyond the one before.
	previous, modulus := new(big.Int), powerOfTwo(t.Bits)
	for i := 1; i < len(bounds); i++ {
		distance := new(big.Int).Sub(bounds[i].Bits, bounds[0].Bits)
		if distance.Mod(distance, modulus).Cmp(previous) <= 0 || i%2 == 0 && bounds[i].signed().Cmp(bounds[i-2].signed()) <= 0 {
			return false
		}
		previous = distance
	}
	return true
}

// signed returns an integer constant in two's complement.
func (v *Value) signed() *big.Int {
	if v.Bits.Bit(v.Type.Bits-1) == 0 {
		return v.Bits
	}
	return new(big.Int).Sub(v.Bits, powerOfTwo(v.Type.Bits))
}
