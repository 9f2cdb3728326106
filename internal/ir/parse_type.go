package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

type typeUse struct {
	t   *Type
	pos Pos
	// walkedBy is a constant getelementptr, which needs the type to have a size.
	walkedBy *Instr
}

type vectorKey struct {
	elem  *Type
	lanes int // negative when scalable
}

// identical is LLVM's equality of types within a module: unlike Equal, it tells named structs apart.
func identical(t, u *Type) bool {
	if t == u {
		return true
	}
	if t == nil || u == nil {
		return false
	}
	return t.Kind == u.Kind && t.Bits == u.Bits && t.Float == u.Float && t.AddrSpace == u.AddrSpace &&
		t.Len == u.Len && t.Scalable == u.Scalable && t.Packed == u.Packed && t.Variadic == u.Variadic &&
		t.Name == u.Name && identical(t.Elem, u.Elem) && slices.EqualFunc(t.Fields, u.Fields, identical)
}

func (t *Type) isTargetType() bool {
	return t.Kind == OtherType && strings.HasPrefix(t.Name, "target(")
}

// isByteType matches b8, b32 and so on, which hold raw memory.
func (t *Type) isByteType() bool { return t.Kind == OtherType && t.Bits > 0 }

func (t *Type) isAggregate() bool { return t.Kind == StructType || t.Kind == ArrayType }

func (t *Type) isResult() bool { return t.Kind != FuncType && t != labelType && t != metadataType }

// isMember reports whether the type may stand in an aggregate.
func (t *Type) isMember() bool { return t.isResult() && t.Kind != VoidType && t != tokenType }

// simpleType returns the type that a keyword names, or nil.
func simpleType(word string) *Type {
	switch word {
	case "half":
		return FloatOf(Half)
	case "bfloat":
		return FloatOf(BFloat)
	case "float":
		return FloatOf(Float)
	case "double":
		return FloatOf(Double)
	case "fp128":
		return FloatOf(FP128)
	case "x86_fp80":
		return FloatOf(X86FP80)
	case "ppc_fp128":
		return FloatOf(PPCFP128)
	case "i1":
		return i1
	case "i8":
		return i8
	case "i16":
		return i16
	case "i32":
		return i32
	case "i64":
		return i64
	case "ptr":
		return ptrType
	case "void":
		return voidType
	case "label":
		return labelType
	case "metadata":
		return metadataType
	case "token":
		return tokenType
	case "x86_amx":
		return amxType
	}
	return nil
}

// isIntTypeWord matches byte types too.
func isIntTypeWord(word string) bool { return (word[0] == 'i' || word[0] == 'b') && isNumber(word[1:]) }

func isTypeWord(word string) bool {
	return simpleType(word) != nil || isIntTypeWord(word) || word == "target" || word == "x86_mmx"
}

// valueType reads a type that an operand can have.
func (p *parser) valueType() *Type {
	pos := p.pos
	t := p.typ()
	if t.Kind == VoidType || t.Kind == FuncType {
		p.failAt(pos, "a value cannot have type '%s'", t)
	}
	return t
}

func (p *parser) typ() *Type {
	p.spend(1)
	pos := p.pos
	t := p.baseType()
	for {
		switch {
		case p.kind == '*' || p.is("addrspace"):
			if t.Kind == VoidType || t == labelType || t == metadataType || t == tokenType {
				p.fail("there is no pointer to '%s'; write ptr", t)
			}
			t = PointerOf(p.addrSpace(0))
			p.expect('*')
		case p.kind == '(':
			t = p.functionType(t)
			p.noteExtent(t, pos)
		default:
			if t.isAggregate() {
				p.noteExtent(t, pos)
			}
			return t
		}
	}
}

func (p *parser) noteExtent(t *Type, pos Pos) {
	p.measure(t, pos)
	if !p.resolved {
		p.earlyTypes = append(p.earlyTypes, typeUse{t: t, pos: pos})
	}
}

func (p *parser) baseType() *Type {
	if p.kind == tWord {
		t := simpleType(p.text)
		if t == nil {
			return p.rareType()
		}
		if p.next(); t == ptrType {
			t = PointerOf(p.addrSpace(0))
			if p.kind == '*' {
				p.fail("there is no pointer to 'ptr'; write ptr")
			}
		}
		return t
	}
	if p.kind == tLocal {
		return p.namedType()
	}
	var t *Type
	p.descend()
	switch {
	case p.accept('<'):
		if p.kind == '{' {
			t = p.structType(true)
		} else {
			t = p.vectorType()
		}
		p.expect('>')
	case p.accept('['):
		t = p.types.one()
		t.Kind, t.Len = ArrayType, int(p.unsigned("an array length", math.MaxInt))
		p.expectWord("x")
		t.Elem = p.memberType()
		p.expect(']')
	case p.kind == '{':
		t = p.structType(false)
	default:
		p.expected("a type")
	}
	p.depth--
	return t
}

func (p *parser) rareType() *Type {
	switch {
	case isIntTypeWord(p.text):
		bits, err := strconv.Atoi(p.text[1:])
		if err != nil || bits < 1 || bits > MaxIntBits {
			p.fail("an integer type has 1 to %d bits", MaxIntBits)
		}
		if word := p.take(tWord, ""); word[0] == 'b' {
			return &Type{Kind: OtherType, Name: "b" + strconv.Itoa(bits), Bits: bits}
		}
		return IntOf(bits)
	case p.acceptWord("x86_mmx"):
		return p.vectorOf(i64, 1, false)
	case p.acceptWord("target"):
		p.descend()
		p.expect('(')
		parts := []string{quote(p.take(tString, "a string"))}
		for p.more(false, ')') {
			if p.kind == tInt {
				parts = append(parts, p.take(tInt, ""))
			} else if parts = append(parts, p.typ().String()); len(parts[len(parts)-1]) > excerptBytes {
				p.fail("parameter of a target type is too long")
			}
		}
		p.depth--
		return &Type{Kind: OtherType, Name: "target(" + strings.Join(parts, ", ") + ")"}
	}
	p.expected("a type")
	return nil
}

func (p *parser) vectorType() *Type {
	scalable := p.acceptWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	pos := p.pos
	lanes := int(p.unsigned("a number of lanes", MaxLanes))
	if lanes == 0 {
		p.failAt(pos, "a vector needs at least one lane")
	}
	p.expectWord("x")
	pos = p.pos
	elem := p.typ()
	if elem.Kind != IntType && elem.Kind != FloatType && elem.Kind != PointerType && !elem.isTargetType() && !elem.isByteType() {
		p.failAt(pos, "a vector cannot hold '%s'", elem)
	}
	return p.vectorOf(elem, lanes, scalable)
}

func (p *parser) vectorOf(elem *Type, lanes int, scalable bool) *Type {
	key := vectorKey{elem, lanes}
	if scalable {
		key.lanes = -lanes
	}
	t := p.vectors[key]
	if t == nil {
		t = p.types.one()
		t.Kind, t.Len, t.Scalable, t.Elem = VectorType, lanes, scalable, elem
		p.vectors[key] = t
	}
	return t
}

// shaped returns elem, in a vector if like is one.
func (p *parser) shaped(elem, like *Type) *Type {
	if like.Kind != VectorType {
		return elem
	}
	return p.vectorOf(elem, like.Len, like.Scalable)
}

func (p *parser) memberType() *Type {
	pos := p.pos
	t := p.typ()
	if !t.isMember() {
		p.failAt(pos, "an aggregate cannot hold '%s'", t)
	}
	return t
}

func (p *parser) structType(packed bool) *Type {
	p.expect('{')
	mark := p.typeLists.begin()
	for first := true; p.more(first, '}'); first = false {
		p.typeLists.push(p.memberType())
	}
	return p.structOf(packed, p.typeLists.end(mark))
}

func (p *parser) structOf(packed bool, fields []*Type) *Type {
	t := p.types.one()
	t.Kind, t.Packed, t.Fields = StructType, packed, fields
	return t
}

func (p *parser) functionType(result *Type) *Type {
	if !result.isResult() {
		p.fail("a function cannot return '%s'", result)
	}
	p.descend()
	p.expect('(')
	t := p.types.one()
	t.Kind, t.Elem = FuncType, result
	mark := p.typeLists.begin()
	for first := true; p.more(first, ')'); first = false {
		if t.Variadic = p.accept(tDots); t.Variadic {
			p.expect(')')
			break
		}
		p.typeLists.push(p.valueType())
	}
	t.Fields = p.typeLists.end(mark)
	p.depth--
	return t
}

// namedType returns an opaque struct for a name that is not yet defined; the definition fills it in.
func (p *parser) namedType() *Type {
	t := p.module.types[p.text]
	if t == nil {
		if p.resolved {
			p.fail("use of undefined type '%%%s'", p.text)
		}
		t = opaqueStruct(p.text)
		p.module.types[p.text], p.undefined[p.text] = t, p.pos
	}
	p.next()
	return t
}

func opaqueStruct(name string) *Type { return &Type{Kind: OtherType, Name: "%" + quoteName(name)} }

func (p *parser) typeDefinition() {
	pos, name := p.pos, p.take(tLocal, "")
	p.expect('=')
	p.expectWord("type")
	if _, used := p.undefined[name]; !used && p.module.types[name] != nil {
		p.failAt(pos, "redefinition of type '%%%s'", name)
	}
	t := opaqueStruct(name)
	isStruct := p.kind == '{' || p.kind == '<' && p.peek().kind == '{'
	switch {
	case p.acceptWord("opaque"):
	case isStruct:
		t = p.baseType()
		t.Name = name
	default:
		if t = p.typ(); p.module.types[name] != nil {
			p.failAt(pos, "only a struct type can be used before its definition")
		}
	}
	if early := p.module.types[name]; early != nil {
		*early, t = *t, early
	}
	p.module.types[name] = t
	delete(p.undefined, name)
	p.noteExtent(t, pos)
}

// adoptNamedTypes makes the named structs within t known.
func (p *parser) adoptNamedTypes(t *Type) {
	if t.Kind == StructType && t.Name != "" {
		p.module.types[t.Name] = t
	}
	if t.Elem != nil {
		p.adoptNamedTypes(t.Elem)
	}
	for _, field := range t.Fields {
		p.adoptNamedTypes(field)
	}
}
