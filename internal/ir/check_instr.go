package ir

import "strings"

func (t *Type) holds(kind TypeKind) bool { return t.Scalar().Kind == kind }

// sameShape reports whether both types are scalars, or vectors of as many lanes.
func sameShape(t, u *Type) bool {
	if t.Kind != VectorType || u.Kind != VectorType {
		return t.Kind != VectorType && u.Kind != VectorType
	}
	return t.Len == u.Len && t.Scalable == u.Scalable
}

// TakesFastMath reports whether fast-math flags and nofpclass apply to a value of the type.
func (t *Type) TakesFastMath() bool {
	if t.Kind == StructType && t.Name == "" && len(t.Fields) > 0 {
		for _, field := range t.Fields {
			if !identical(field, t.Fields[0]) {
				return false
			}
		}
		return t.Fields[0].holds(FloatType)
	}
	for t.Kind == ArrayType {
		t = t.Elem
	}
	return t.holds(FloatType)
}

// need fails unless ok, saying what the instruction needs in place of t.
func (p *parser) need(ok bool, in *Instr, what string, t *Type) {
	if !ok {
		p.failAt(in.Pos, "%s needs %s, not '%s'", in.Op, what, t)
	}
}

func (p *parser) needType(in *Instr, v *Value, want *Type) {
	if !identical(v.Type, want) {
		p.failAt(in.Pos, "%s needs an operand of type '%s', not '%s'", in.Op, want, v.Type)
	}
}

func (p *parser) needPointer(in *Instr, v *Value) {
	p.need(v.Type.Kind == PointerType, in, "a pointer", v.Type)
}

func (p *parser) needSized(in *Instr, t *Type) {
	if !p.resolved {
		p.earlyTypes = append(p.earlyTypes, typeUse{t, in.Pos, in})
		return
	}
	p.need(!p.measure(t, in.Pos).unsized, in, "a type with a size", t)
}

// checkInstr checks the operands' types, and sets the result's where it is not written.
func (p *parser) checkInstr(in *Instr, op opcode) {
	switch op.form {
	case floatForm, integerForm, compareForm:
		p.checkArithmetic(in, op.form)
	case castForm:
		if from := in.Args[0].Type; !p.castable(in.Op, from, in.Type) {
			p.failAt(in.Pos, "%s cannot turn '%s' into '%s'", in.Op, from, in.Type)
		}
	case listForm:
		p.checkSelection(in)
	case memberForm:
		p.checkMember(in)
	case addressForm:
		p.checkAddress(in)
	case memoryForm:
		p.checkMemory(in)
	case phiForm:
		p.need(in.Type.isMember(), in, "a type that values can have", in.Type)
	case callForm:
		p.checkCall(in)
	case branchForm:
		p.checkBranch(in)
	case exceptionForm:
		if !p.function.Attrs.Has("personality") {
			p.failAt(in.Pos, "%s needs a function with a personality", in.Op)
		}
	}
	if in.Type == nil {
		in.Type = voidType
	}
	if in.Flags&FastMath != 0 && op.form != compareForm && !in.Type.TakesFastMath() {
		p.failAt(in.Pos, "fast-math flags need a floating-point result, not '%s'", in.Type)
	}
}

func (p *parser) checkArithmetic(in *Instr, f form) {
	t := in.Args[0].Type
	switch {
	case f == floatForm || in.Op == "fcmp":
		p.need(t.holds(FloatType), in, "floating-point operands", t)
	case f == integerForm:
		p.need(t.holds(IntType), in, "integer operands", t)
	default:
		p.need(t.holds(IntType) || t.holds(PointerType), in, "integers or pointers", t)
	}
	p.needType(in, in.Args[len(in.Args)-1], t)
	if in.Type = t; f == compareForm {
		in.Type = p.shaped(i1, t)
	}
}

func (p *parser) castable(op string, from, to *Type) bool {
	if op == "bitcast" {
		return bitcastable(from, to)
	}
	a, b := from.Scalar(), to.Scalar()
	between := func(x, y TypeKind) bool { return a.Kind == x && b.Kind == y && sameShape(from, to) }
	switch op {
	case "trunc":
		return between(IntType, IntType) && a.Bits > b.Bits
	case "zext", "sext":
		return between(IntType, IntType) && a.Bits < b.Bits
	case "fptrunc":
		return between(FloatType, FloatType) && a.Bits > b.Bits
	case "fpext":
		return between(FloatType, FloatType) && a.Bits < b.Bits
	case "uitofp", "sitofp":
		return between(IntType, FloatType)
	case "fptoui", "fptosi":
		return between(FloatType, IntType)
	case "inttoptr":
		return between(IntType, PointerType)
	case "ptrtoint":
		return between(PointerType, IntType)
	case "ptrtoaddr":
		return between(PointerType, IntType) && b.Bits == p.module.Layout.IndexBits(a.AddrSpace)
	}
	return between(PointerType, PointerType) && a.AddrSpace != b.AddrSpace
}

func bitcastable(from, to *Type) bool {
	if from.isAggregate() || to.isAggregate() || !from.isMember() || from.Scalable != to.Scalable {
		return false
	}
	if from.holds(PointerType) || to.holds(PointerType) {
		if from.Scalar().isByteType() || to.Scalar().isByteType() {
			return true
		}
		return identical(from.Scalar(), to.Scalar()) && max(from.Len, 1) == max(to.Len, 1)
	}
	bits := func(t *Type) int {
		if t == amxType {
			return 8192
		}
		return max(t.Len, 1) * t.Scalar().Bits
	}
	return bits(from) == bits(to) && bits(from) > 0 || identical(from, to)
}

func (p *parser) checkSelection(in *Instr) {
	first, last := in.Args[0].Type, in.Args[len(in.Args)-1].Type
	switch in.Type = first; in.Op {
	case "freeze":
		p.need(first.isMember(), in, "a type that values can have", first)
		return
	case "select":
		p.need(identical(first.Scalar(), i1) && (first.Kind != VectorType || sameShape(first, last)),
			in, "a condition of i1, or of one i1 for each lane", first)
		p.need(last.isMember(), in, "a type that values can have", last)
		p.needType(in, in.Args[2], in.Args[1].Type)
		in.Type = last
		return
	}
	p.need(first.Kind == VectorType, in, "a vector", first)
	switch in.Op {
	case "shufflevector":
		p.needType(in, in.Args[1], first)
		p.need(last.Kind == VectorType && identical(last.Elem, i32) && last.Scalable == first.Scalable, in, "a mask of i32 lanes", last)
		p.checkMask(in, in.Args[2], 2*first.Len)
		in.Type = p.shaped(first.Elem, last)
		return
	case "insertelement":
		p.needType(in, in.Args[1], first.Elem)
	default:
		in.Type = first.Elem
	}
	p.need(last.Kind == IntType, in, "an integer index", last)
}

func (p *parser) checkMask(in *Instr, mask *Value, lanes int) {
	if in.Args[0].Type.Scalable {
		lanes = 1
	}
	switch mask.Kind {
	case Zero, Undef, Poison:
	case Aggregate, Splat:
		for _, lane := range mask.Elems {
			p.checkMask(in, lane, lanes)
		}
	default:
		if mask.Kind != Scalar || mask.Bits.Uint64() >= uint64(lanes) {
			p.failAt(in.Pos, "shufflevector needs a constant mask with lanes below %d", lanes)
		}
	}
}

func (p *parser) checkMember(in *Instr) {
	if len(in.Indices) == 0 {
		p.failAt(in.Pos, "%s needs an index", in.Op)
	}
	t := in.Args[0].Type
	for _, i := range in.Indices {
		if p.need(t.isAggregate(), in, "a struct or array", t); i >= t.members() {
			p.failAt(in.Pos, "'%s' has no member %d", t, i)
		}
		t = t.member(i)
	}
	if in.Type = t; in.Op == "insertvalue" {
		p.needType(in, in.Args[1], t)
		in.Type = in.Args[0].Type
	}
}

func (p *parser) checkAddress(in *Instr) {
	if len(in.Args) == 0 {
		p.failAt(in.Pos, "getelementptr needs a pointer")
	}
	in.Type = in.Args[0].Type
	p.need(in.Type.holds(PointerType), in, "a pointer", in.Type)
	t := in.Elem
	if in.Kind != Expr || len(in.Args) > 1 {
		p.needSized(in, t)
	}
	p.need(t.Kind != StructType || !p.measure(t, in.Pos).scalable, in, "a struct of fixed size", t)
	for i, index := range in.Args[1:] {
		p.need(index.Type.holds(IntType), in, "integer indices", index.Type)
		if index.Type.Kind == VectorType {
			p.need(in.Type.Kind != VectorType || sameShape(in.Type, index.Type), in, "vectors of one length", index.Type)
			in.Type = p.shaped(in.Type.Scalar(), index.Type)
		}
		switch {
		case i == 0:
		case t.Kind == StructType:
			field, ok := fieldIndex(index)
			if !ok || field >= uint64(len(t.Fields)) {
				p.failAt(in.Pos, "an index into '%s' must be an i32 constant below %d", t, len(t.Fields))
			}
			t = t.Fields[field]
		default:
			p.need(t.Kind == ArrayType || t.Kind == VectorType, in, "an aggregate to index", t)
			t = t.Elem
		}
	}
}

// fieldIndex returns the value of an i32 constant, or of all the lanes of a vector of them.
func fieldIndex(v *Value) (index uint64, ok bool) {
	if !identical(v.Type.Scalar(), i32) || v.Type.Scalable {
		return 0, false
	}
	if v.Kind == Scalar {
		return v.Bits.Uint64(), true
	}
	for i, lane := range v.Elems {
		n, ok := fieldIndex(lane)
		if !ok || i > 0 && n != index {
			return 0, false
		}
		index = n
	}
	return index, v.Kind == Zero || len(v.Elems) > 0
}

func (p *parser) checkMemory(in *Instr) {
	var accessed *Type
	switch in.Op {
	case "fence", "va_arg":
		return
	case "alloca":
		if p.needSized(in, in.Elem); len(in.Args) > 0 {
			p.need(in.Args[0].Type.Kind == IntType, in, "an integer count", in.Args[0].Type)
		}
		return
	case "load":
		p.needPointer(in, in.Args[0])
		accessed = in.Type
	case "store":
		p.needPointer(in, in.Args[1])
		accessed = in.Args[0].Type
	default:
		p.needPointer(in, in.Args[0])
		accessed, in.Type = in.Args[1].Type, in.Args[1].Type
	}
	if p.needSized(in, accessed); in.Ordering != "" {
		p.checkAtomic(in, accessed)
	}
}

func (p *parser) checkAtomic(in *Instr, t *Type) {
	ok := !t.isAggregate() && !t.Scalable
	switch {
	case in.Op == "cmpxchg":
		p.needType(in, in.Args[2], t)
		ok, in.Type = t.Kind == IntType || t.Kind == PointerType, p.structOf(false, []*Type{t, i1})
	case in.Op != "atomicrmw":
		if in.Align == 0 {
			p.failAt(in.Pos, "an atomic %s needs an alignment", in.Op)
		}
	case in.Pred == "xchg":
		ok = ok && t.Kind != VectorType
	case strings.HasPrefix(in.Pred, "f"):
		ok = ok && t.holds(FloatType)
	default:
		ok = t.Kind == IntType
	}
	p.need(ok, in, "a type that suits the atomic operation", t)
	bits := p.module.Layout.SizeInBits(t)
	p.need(bits >= 8 && bits&(bits-1) == 0, in, "a power of two of bytes", t)
}

func (p *parser) checkBranch(in *Instr) {
	t := voidType
	if len(in.Args) > 0 {
		t = in.Args[0].Type
	}
	switch in.Op {
	case "ret":
		if !identical(t, p.function.Ret) {
			p.failAt(in.Pos, "the function returns '%s', not '%s'", p.function.Ret, t)
		}
	case "br":
		p.need(t == voidType || identical(t, i1), in, "a condition of i1", t)
	case "indirectbr":
		p.needPointer(in, in.Args[0])
	case "switch":
		p.need(t.Kind == IntType, in, "an integer", t)
		seen := make(map[string]bool, len(in.Args))
		for _, c := range in.Args[1:] {
			if p.needType(in, c, t); c.Kind != Scalar {
				p.failAt(in.Pos, "case '%s' is not a number", c)
			}
			key := string(c.Bits.Bytes())
			if seen[key] {
				p.failAt(in.Pos, "duplicate case '%s'", c)
			}
			seen[key] = true
		}
	}
}
