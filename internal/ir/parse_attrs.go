package ir

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// An attrUse says where an attribute may stand, and on which types.
type attrUse uint8

const (
	onFunction attrUse = 1 << iota
	onParam
	onResult
	pointersOnly
	integersOnly
	takesType

	onValue = onParam | onResult
)

// attrUses is zero for an attribute that the reader does not know.
func attrUses(name string) attrUse {
	switch name {
	case "noundef", "nofpclass", "inreg", "noext":
		return onValue
	case "range", "signext", "zeroext":
		return onValue | integersOnly
	case "nonnull", "noalias", "dereferenceable", "dereferenceable_or_null":
		return onValue | pointersOnly
	case "align":
		return onValue | onFunction | pointersOnly
	case "alignstack":
		return onValue | onFunction
	case "returned", "immarg", "swiftself", "swiftasync":
		return onParam
	case "allocalign":
		return onParam | integersOnly
	case "nocapture", "captures", "nest", "swifterror", "allocptr", "writable", "dead_on_unwind", "dead_on_return", "initializes":
		return onParam | pointersOnly
	case "byval", "byref", "sret", "inalloca", "elementtype":
		return onParam | pointersOnly | takesType
	case "preallocated":
		return onParam | onFunction | pointersOnly | takesType
	case "readnone", "readonly", "writeonly":
		return onParam | onFunction | pointersOnly
	case "nofree":
		return onParam | onFunction
	case "memory", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly", "strictfp", "denormal_fpenv",
		"nounwind", "willreturn", "noreturn", "nosync", "nocallback", "norecurse", "mustprogress", "speculatable",
		"builtin", "nobuiltin", "convergent", "cold", "hot", "noinline", "alwaysinline", "inlinehint", "nomerge",
		"noduplicate", "returns_twice", "minsize", "optsize", "optnone", "uwtable", "vscale_range", "naked",
		"allocsize", "allockind", "noipa", "flatten", "prefalign", "null_pointer_is_valid", "nocreateundeforpoison":
		return onFunction
	}
	return 0
}

// isOtherKeyword knows the rest of the words that LLVM reads among a function's attributes.
func isOtherKeyword(name string) bool {
	switch name {
	case "gc", "prefix", "prologue", "personality", "nocf_check", "ssp", "sspreq", "sspstrong", "safestack", "shadowcallstack",
		"noredzone", "noimplicitfloat", "nonlazybind", "noprofile", "skipprofile", "jumptable", "optdebug", "optforfuzzing",
		"presplitcoroutine", "speculative_load_hardening", "fn_ret_thunk_extern", "hybrid_patchable", "nodivergencesource",
		"disable_sanitizer_instrumentation":
		return true
	}
	return strings.HasPrefix(name, "sanitize_") || strings.HasPrefix(name, "nosanitize_") || strings.HasPrefix(name, "coro_")
}

func (p *parser) callingConvention() string {
	if p.kind != tWord {
		return ""
	}
	switch word := p.text; {
	case word == "cc":
		p.next()
		return conventionOf(p.take(tInt, "a number"))
	case strings.HasPrefix(word, "cc") && isNumber(word[2:]):
		p.next()
		return conventionOf(word[2:])
	case word == "ccc":
		p.next()
	case strings.HasSuffix(word, "cc") || strings.Contains(word, "_") && hasConventionPrefix(word):
		if p.next(); p.kind == '(' {
			return word + "(" + p.parenthesized() + ")"
		}
		return word
	}
	return ""
}

func hasConventionPrefix(word string) bool {
	target, _, _ := strings.Cut(word, "_")
	return hasWord("aarch64 amdgpu ptx spir", target)
}

func conventionOf(number string) string {
	switch number = trimZeros(number); number {
	case "0":
		return ""
	case "8":
		return "fastcc"
	case "9":
		return "coldcc"
	}
	return "cc " + number
}

// valueAttrs reads the attributes of a parameter, argument or result.
func (p *parser) valueAttrs() Attrs {
	mark := p.attrLists.begin()
	for p.kind == tString || p.kind == tWord && !isTypeWord(p.text) && !isValueWord(p.text) && !p.is("addrspace") {
		p.pushAttr(mark, p.attr())
	}
	return p.attrLists.end(mark)
}

// functionAttrs reads what follows the parameters of f or, if that is nil, the arguments of a call.
// It appends the attribute groups that are named there to groups.
func (p *parser) functionAttrs(f *Function, groups []string) (Attrs, []string) {
	mark, heading := p.attrLists.begin(), f != nil
	for {
		switch {
		case p.kind == tHash && isNumber(p.text):
			groups = append(groups, trimZeros(p.take(tHash, "")))
		case p.kind == tString:
			p.pushAttr(mark, p.attr())
		case p.kind != tWord || !p.atFunctionAttr(heading):
			return p.attrLists.end(mark), groups
		case heading && p.placement(&f.Linking):
		case heading && p.acceptWord("gc"):
			p.pushAttr(mark, Attr{Name: "gc", Text: p.take(tString, "a string")})
		case heading && (p.is("prefix") || p.is("prologue") || p.is("personality")):
			p.pushAttr(mark, Attr{Name: p.take(tWord, ""), Text: p.typedConstant().String()})
		default:
			p.pushAttr(mark, p.attr())
		}
	}
}

// atFunctionAttr tells an attribute from the word that begins what comes next. An unknown one
// must go on with the line, or a misspelt instruction would pass for an attribute.
func (p *parser) atFunctionAttr(heading bool) bool {
	if isEntityKeyword(p.text) || opcodes(p.text).form != noForm || flagOf(p.text)&tailFlags != 0 || p.is("to") {
		return false
	}
	return p.pos.Line == p.prevLine || attrUses(p.text) != 0 || heading && !p.alive
}

// pushAttr adds to the list that began at mark. As in LLVM, the last of the same name wins.
func (p *parser) pushAttr(mark int, a Attr) {
	if a.Quoted && (attrUses(a.Name) != 0 || isOtherKeyword(a.Name)) {
		return // "noundef" in quotes means nothing, but Get would find it
	}
	if a.Quoted && a.Name == "null-pointer-is-valid" && a.Text == "true" {
		a = Attr{Name: "null_pointer_is_valid"} // as LLVM upgrades it
	}
	list := Attrs(p.attrLists.stack[mark:])
	if old := list.Get("writeonly"); p.alive && old != nil && a.Name == "readonly" { // from "noread nowrite"
		old.Name = "readnone"
		return
	}
	if old := list.Get(a.Name); old != nil {
		if old.Quoted != a.Quoted {
			p.fail("the attribute %s stands both with and without quotes", a.Name)
		}
		*old = a
		return
	}
	if len(list) == MaxAttributes {
		p.fail("more than %d attributes", MaxAttributes)
	}
	p.spend(1)
	p.attrLists.push(a)
}

func (p *parser) attributeGroup() {
	if p.kind != tHash || !isNumber(p.text) {
		p.expected("the number of an attribute group")
	}
	id := trimZeros(p.take(tHash, ""))
	p.expect('=')
	p.expect('{')
	mark := p.attrLists.begin()
	for _, a := range p.groups[id] {
		p.pushAttr(mark, a)
	}
	for !p.accept('}') {
		if p.kind != tString && (p.kind != tWord || isEntityKeyword(p.text)) {
			p.expected("an attribute or '}'")
		}
		p.pushAttr(mark, p.attr())
	}
	p.groups[id] = p.attrLists.end(mark)
}

// withGroups adds the groups' attributes. As in LLVM, an undefined group is empty.
func (p *parser) withGroups(attrs Attrs, groups []string, pos Pos) Attrs {
	if len(groups) == 0 {
		return attrs
	}
	for _, id := range groups {
		if _, defined := p.groups[id]; !defined && p.allGroups[id] {
			p.failAt(pos, "the attributes #%s are defined only in another part of the text", id)
		}
	}
	if len(attrs) == 0 && len(groups) == 1 {
		return p.groups[groups[0]]
	}
	if len(groups) > MaxAttributes {
		p.failAt(pos, "more than %d attribute groups", MaxAttributes)
	}
	mark := p.attrLists.begin()
	p.attrLists.stack = append(p.attrLists.stack, attrs...)
	for _, id := range groups {
		for _, a := range p.groups[id] {
			p.pushAttr(mark, a)
		}
	}
	return p.attrLists.end(mark)
}

func (p *parser) stringAttr() Attr {
	a := Attr{Name: p.take(tString, ""), Quoted: true}
	if p.accept('=') {
		a.Text = p.take(tString, "a string")
	}
	return a
}

func (p *parser) attr() Attr {
	pos := p.pos
	var a Attr
	switch {
	case p.kind == tString:
		a = p.stringAttr()
	case p.alive && strings.HasPrefix(p.text, "denormal-fp-math"):
		a = p.aliveDenormalAttr()
	case flagOf(p.text)&^(InAlloca|SwiftError) != 0 || isTypeWord(p.text) || opcodes(p.text).form != noForm || p.is("to"):
		p.fail("'%s' cannot stand here", p.text)
	default:
		a.Name = p.take(tWord, "")
		p.attrArguments(&a)
	}
	if p.alive {
		a = fromAlive(a)
	}
	if _, ok := denormalStrings(a); !ok {
		p.failAt(pos, "malformed denormal mode in %s", a.Name)
	}
	return a
}

func (p *parser) attrArguments(a *Attr) {
	if (a.Name == "align" || a.Name == "alignstack" || a.Name == "prefalign") && p.kind != '(' {
		p.accept('=')
		a.Text, a.Int = p.text, uint64(p.alignment())
		return
	}
	typed := attrUses(a.Name)&takesType != 0
	if !typed && !slices.Contains([]string{"nofpclass", "range", "align", "dereferenceable", "dereferenceable_or_null"}, a.Name) {
		if p.kind == '(' {
			a.Text = p.parenthesized()
		}
		return
	}
	p.expect('(')
	start := p.start
	switch {
	case typed && p.alive && p.kind == tInt:
		a.Type = p.bytes()
		a.Text = a.Type.String()
		p.expect(')')
		return
	case typed:
		a.Type = p.typ()
	case a.Name == "nofpclass":
		a.Int = p.classMask()
	case a.Name == "range":
		p.rangeArguments(a)
	case a.Name == "align":
		a.Int = uint64(p.alignment())
	default:
		a.Int = p.unsigned("a number of bytes", math.MaxUint64)
	}
	a.Text = p.since(start)
	p.expect(')')
}

func (p *parser) classMask() (mask uint64) {
	if pos := p.pos; p.kind == tInt {
		if mask = p.unsigned("a class mask", 1023); mask == 0 {
			p.failAt(pos, "nofpclass needs at least one class")
		}
		return mask
	}
	for mask == 0 || p.kind != ')' {
		mask |= p.class()
	}
	return mask
}

func (p *parser) class() uint64 {
	for _, class := range fpClasses {
		if p.acceptWord(class.name) {
			return class.mask
		}
	}
	p.expected("a floating-point class")
	return 0
}

func (p *parser) rangeArguments(a *Attr) {
	pos := p.pos
	if a.Type = p.typ(); a.Type.Kind != IntType {
		p.failAt(pos, "range needs an integer type")
	}
	if p.alive {
		p.accept(',')
	}
	a.Lo = p.bound(a.Type)
	p.expect(',')
	if a.Hi = p.bound(a.Type); a.Lo.Cmp(a.Hi) == 0 && a.Lo.Sign() != 0 {
		p.failAt(pos, "the empty range is written with bounds of 0")
	}
}

func (p *parser) bound(t *Type) *big.Int {
	if p.kind != tInt && (p.kind != tWord || !isHexWord(p.text) || p.text[0] == 'f') {
		p.expected("an integer")
	}
	n, bits := p.bigInteger(), t.Bits
	if n.Sign() < 0 {
		n, bits = n.Not(n), bits-1
	}
	if n.BitLen() > bits {
		p.fail("bound does not fit '%s'", t)
	}
	return p.literal(t).Bits
}

// denormalStrings checks an attribute that sets denormal modes. For denormal_fpenv it also returns
// the string attributes that say the same to LLVM 22.
func denormalStrings(a Attr) (old Attrs, ok bool) {
	if a.Quoted && (a.Name == "denormal-fp-math" || a.Name == "denormal-fp-math-f32") {
		const modes = " ieee preserve-sign positive-zero dynamic" // or none
		output, input, _ := strings.Cut(a.Text, ",")
		return nil, hasWord(modes, output) && hasWord(modes, input)
	}
	if a.Quoted || a.Name != "denormal_fpenv" {
		return nil, true
	}
	spelling := strings.NewReplacer("preservesign", "preserve-sign", "positivezero", "positive-zero")
	for part := range strings.SplitSeq(strings.Join(strings.Fields(a.Text), ""), ",") {
		name := "denormal-fp-math"
		part, float := strings.CutPrefix(part, "float:")
		if float {
			name += "-f32"
		}
		output, input, both := strings.Cut(part, "|")
		if !both {
			input = output
		}
		const modes = "ieee preservesign positivezero dynamic"
		if !hasWord(modes, output) || !hasWord(modes, input) || old.Has(name) || !float && old != nil {
			return nil, false
		}
		old = append(old, Attr{Name: name, Quoted: true, Text: spelling.Replace(output + "," + input)})
	}
	return old, true
}
