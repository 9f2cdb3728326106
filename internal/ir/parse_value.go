package ir

import "strings"

func (p *parser) typedValue() *Value { return p.value(p.valueType()) }

func (p *parser) typedConstant() *Value { return p.constant(p.valueType()) }

func (p *parser) value(t *Type) *Value {
	if p.alive && p.kind == tWord && p.function != nil {
		p.valueAttrs() // Alive2 repeats a parameter's attributes at each use
	}
	if p.kind != tLocal || p.function == nil {
		return p.constant(t)
	}
	if t == labelType {
		v := p.newValue(Exotic, t)
		v.Name, v.text = "label", "%"+quoteName(p.blockName().Name)
		return v
	}
	return p.local(t)
}

func (p *parser) newValue(kind ValueKind, t *Type) *Value {
	v := p.values.one()
	v.Kind, v.Type = kind, t
	return v
}

func (p *parser) constant(t *Type) *Value {
	p.spend(1)
	pos := p.pos
	var v *Value
	switch p.kind {
	case tInt, tFloat:
		return p.literal(t)
	case tGlobal:
		v = p.globalValue(t)
	case tWord:
		p.descend()
		v = p.keywordConstant(t)
		p.depth--
	case '<', '[', '{':
		p.descend()
		v = p.aggregate(t)
		p.depth--
	case tLocal:
		p.fail("'%%%s' is not a constant", p.text)
	default:
		p.expected("a value")
	}
	if !identical(v.Type, t) {
		p.failAt(pos, "constant has type '%s', not '%s'", v.Type, t)
	}
	return v
}

func (p *parser) globalValue(t *Type) *Value {
	s := p.module.symbols[p.text]
	switch {
	case s != nil:
	case p.resolved:
		p.fail("use of undefined value '@%s'", p.text)
	case t.Kind != PointerType:
		p.fail("'@%s' is a pointer, not '%s'", p.text, t)
	default:
		s = p.symbols.one()
		s.Kind, s.Name, s.Type, s.pos = GlobalRef, p.text, t, p.pos
		p.module.symbols[p.text], p.forward = s, append(p.forward, s)
	}
	if p.resolved {
		p.enqueue(s)
	}
	p.next()
	return &s.Value
}

// isValueWord reports whether a constant can begin with the word.
func isValueWord(word string) bool {
	switch word {
	case "true", "false", "undef", "poison", "zeroinitializer", "null", "none", "splat", "c", "asm",
		"blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth", "inf", "nan":
		return true
	}
	return isHexWord(word) || opcodes(word).constant
}

func (p *parser) keywordConstant(t *Type) *Value {
	kind := Zero
	switch p.text {
	case "true", "false":
		return p.boolean()
	case "undef":
		kind = Undef
	case "poison":
		kind = Poison
	case "zeroinitializer":
		if t.Kind == IntType || t.Kind == FloatType {
			p.next()
			return p.scalarOf(t, 0)
		}
	case "null":
		if t.Kind != PointerType {
			p.fail("null is a pointer, not '%s'", t)
		}
	case "splat":
		return p.splat(t)
	case "c":
		return p.byteString(t)
	case "none", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return p.exotic(t)
	default:
		if opcodes(p.text).constant {
			return p.constantExpr()
		}
		return p.literal(t)
	}
	if !t.isResult() || t.Kind == VoidType {
		p.fail("%s cannot have type '%s'", p.text, t)
	}
	p.next()
	return p.newValue(kind, t)
}

func (p *parser) boolean() *Value {
	if p.take(tWord, "") == "true" {
		return p.scalarOf(i1, 1)
	}
	return p.scalarOf(i1, 0)
}

func (p *parser) splat(t *Type) *Value {
	if t.Kind != VectorType {
		p.fail("splat is a vector, not '%s'", t)
	}
	p.next()
	p.expect('(')
	v := p.newValue(Splat, t)
	v.Elems = p.valueLists.of(p.element(t.Elem))
	p.expect(')')
	return v
}

func (p *parser) byteString(t *Type) *Value {
	pos := p.pos
	p.next()
	text := p.take(tString, "a string")
	if t.Kind != ArrayType || t.Len != len(text) || !identical(t.Elem, i8) {
		p.failAt(pos, "string has type '[%d x i8]', not '%s'", len(text), t)
	}
	if p.byteValues == nil {
		p.byteValues = new([256]*Value)
	}
	v := p.newValue(Aggregate, t)
	v.Elems = p.valueLists.take(len(text))
	for i := range len(text) {
		shared := &p.byteValues[text[i]]
		if *shared == nil {
			*shared = p.scalarOf(i8, uint64(text[i]))
		}
		v.Elems[i] = *shared
	}
	return v
}

func (p *parser) exotic(t *Type) *Value {
	v := p.newValue(Exotic, t)
	if p.is("none") && t != tokenType || !p.is("none") && t.Kind != PointerType {
		p.fail("%s cannot have type '%s'", p.text, t)
	}
	v.Name = p.take(tWord, "")
	switch v.text = v.Name; v.Name {
	case "blockaddress":
		p.expect('(')
		function := p.globalName(t)
		p.expect(',')
		v.text += "(" + function + ", %" + quoteName(p.take(tLocal, "a block")) + ")"
		p.expect(')')
	case "ptrauth":
		p.expect('(')
		var args []string
		for p.more(args == nil, ')') {
			args = append(args, p.typedConstant().String())
		}
		v.text += " (" + strings.Join(args, ", ") + ")"
	case "dso_local_equivalent", "no_cfi":
		v.text += " " + p.globalName(t)
	}
	return v
}

func (p *parser) globalName(t *Type) string {
	if p.kind != tGlobal {
		p.expected("a function")
	}
	return p.globalValue(t).Ref()
}

func (p *parser) inlineAsm() *Value {
	v := p.newValue(Exotic, ptrType)
	start := p.start
	for p.kind == tWord {
		p.oneOf("asm sideeffect alignstack inteldialect unwind", "a string")
	}
	p.take(tString, "a string")
	p.expect(',')
	p.take(tString, "a string of constraints")
	v.Name, v.text = "asm", p.since(start)
	return v
}

func (p *parser) aggregate(t *Type) *Value {
	pos, opener := p.pos, p.kind
	p.next()
	packed := opener == '<' && p.accept('{')
	closer, kind := tokenKind('}'), StructType
	switch {
	case opener == '[':
		closer, kind = ']', ArrayType
	case opener == '<' && !packed:
		closer, kind = '>', VectorType
	case p.alive && (t.Kind == VectorType || t.Kind == ArrayType):
		kind = t.Kind
	}
	if t.Kind != kind || t.Packed != packed || t.Scalable {
		p.failAt(pos, "constant does not have type '%s'", t)
	}
	mark, n := p.valueLists.begin(), 0
	for ; p.more(n == 0, closer); n++ {
		if n == t.members() {
			p.fail("too many elements for '%s'", t)
		}
		p.valueLists.push(p.element(t.member(n)))
	}
	if n < t.members() {
		p.failAt(pos, "too few elements for '%s'", t)
	}
	if packed {
		p.expect('>')
	}
	v := p.newValue(Aggregate, t)
	v.Elems = p.valueLists.end(mark)
	return v
}

func (t *Type) members() int { return t.Len + len(t.Fields) }

func (t *Type) member(i int) *Type {
	if t.Kind == StructType {
		return t.Fields[i]
	}
	return t.Elem
}

// element reads a member of an aggregate constant. Alive2 leaves its type out.
func (p *parser) element(want *Type) *Value {
	if p.alive && p.atUntypedConstant() {
		return p.constant(want)
	}
	pos := p.pos
	if t := p.typ(); !identical(t, want) {
		p.failAt(pos, "element has type '%s', not '%s'", t, want)
	}
	return p.constant(want)
}

// constantExpr also reads the expressions that LLVM has dropped since version 14.
func (p *parser) constantExpr() *Value {
	in := p.instrs.one()
	in.Kind, in.Def, in.Pos, in.Op = Expr, in, p.pos, p.take(tWord, "")
	op := opcodes(in.Op)
	in.Flags = p.flags(in.Op, op.flags)
	if op.form == compareForm {
		in.Pred = p.predicate(in.Op)
	}
	if in.Op == "getelementptr" && p.acceptWord("inrange") {
		in.Flags |= InRange
		in.text = "inrange(" + p.parenthesized() + ")"
	}
	p.expect('(')
	if in.Op == "getelementptr" {
		in.Elem = p.typ()
		p.expect(',')
	}
	mark := p.valueLists.begin()
	for more := true; more; more = p.accept(',') {
		if in.Op == "getelementptr" && p.acceptWord("inrange") {
			in.Flags |= InRange
		}
		if op.form == memberForm && p.kind == tInt {
			in.Indices = append(in.Indices, p.index())
		} else {
			p.valueLists.push(p.typedConstant())
		}
	}
	in.Args = p.valueLists.end(mark)
	if op.form == castForm {
		p.expectWord("to")
		in.Type = p.valueType()
	}
	p.expect(')')
	if op.operands > 0 && len(in.Args) != op.operands {
		p.failAt(in.Pos, "%s takes %d operands", in.Op, op.operands)
	}
	p.checkInstr(in, op)
	return &in.Value
}
