package ir

import (
	"slices"
	"strings"
)

func (p *parser) call(in *Instr) {
	c := p.calls.one()
	in.Call = c
	c.CallConv = p.callingConvention()
	c.RetAttrs = p.valueAttrs()
	pointer := PointerOf(p.addrSpace(p.module.Layout.programSpace))
	pos := p.pos
	written := p.typ()
	undeclared := ""
	switch {
	case p.is("asm"):
		c.Callee = p.inlineAsm()
	case p.kind == tGlobal && strings.HasPrefix(p.text, "llvm.") && p.module.symbols[p.text] == nil:
		undeclared = p.take(tGlobal, "")
	default:
		c.Callee = p.value(pointer)
	}
	p.arguments(in)
	if c.Type = written; written.Kind != FuncType {
		if !written.isResult() {
			p.failAt(pos, "a function cannot return '%s'", written)
		}
		c.Type = p.callType(written, in.Args)
	}
	if in.Type = c.Type.Elem; undeclared != "" {
		c.Callee = p.declareIntrinsic(undeclared, c.Type, in.Pos)
	}
	var room [1]string
	attrs, groups := p.functionAttrs(nil, room[:0])
	if c.Attrs = p.withGroups(attrs, groups, in.Pos); p.alive {
		p.aliveCallAttrs(in)
	}
	if p.accept('[') {
		p.bundles(c)
	}
	if in.Op != "call" {
		p.callTargets(in)
	}
}

func (p *parser) callType(result *Type, args []*Value) *Type {
	t := p.types.one()
	t.Kind, t.Elem, t.Fields = FuncType, result, p.typeLists.take(len(args))
	for i, arg := range args {
		t.Fields[i] = arg.Type
	}
	return t
}

func (p *parser) arguments(in *Instr) {
	p.expect('(')
	values, attrs := p.valueLists.begin(), p.argAttrs.begin()
	for first := true; p.more(first, ')'); first = false {
		if in.Flags&MustTail != 0 && p.function.Variadic && p.accept(tDots) {
			p.expect(')')
			break
		}
		var leading Attrs
		if p.alive {
			leading = p.valueAttrs()
		}
		t := p.valueType()
		if trailing := p.valueAttrs(); leading == nil && !p.repeatsParameter(trailing) {
			leading = trailing
		}
		p.argAttrs.push(leading)
		p.valueLists.push(p.argument(t))
	}
	in.Args, in.Call.ArgAttrs = p.valueLists.end(values), p.argAttrs.end(attrs)
}

func (p *parser) argument(t *Type) *Value {
	if t == metadataType {
		return p.metadataArgument()
	}
	return p.value(t)
}

func (p *parser) bundles(c *CallSite) {
	for more := true; more; more = p.more(false, ']') {
		tag := p.take(tString, "the tag of an operand bundle")
		p.expect('(')
		mark := p.valueLists.begin()
		for first := true; p.more(first, ')'); first = false {
			p.valueLists.push(p.argument(p.valueType()))
		}
		c.Bundles = append(c.Bundles, Bundle{tag, p.valueLists.end(mark)})
	}
}

func (p *parser) callTargets(in *Instr) {
	mark := p.blockLists.begin()
	p.expectWord("to")
	p.blockLists.push(p.labelOperand())
	if in.Op == "invoke" {
		p.expectWord("unwind")
		p.blockLists.push(p.labelOperand())
	} else {
		p.labelList()
	}
	in.Targets = p.blockLists.end(mark)
}

// declareIntrinsic stands in for a missing declaration. The name need not spell the types, so it
// may be called at several; the module lists the first.
func (p *parser) declareIntrinsic(name string, t *Type, pos Pos) *Value {
	first := p.implicit[name]
	if first != nil && first.Func.hasType(t) {
		return first
	}
	f := p.functions.one()
	*f = Function{
		Name: name, Pos: pos, Module: p.module, Ret: t.Elem, Variadic: t.Variadic, Locals: len(t.Fields),
		Params: p.paramLists.take(len(t.Fields)), Intrinsic: intrinsicName(name), implicit: true,
	}
	number := 0
	for i, field := range t.Fields {
		f.Params[i] = p.params.one()
		f.Params[i].Value = Value{Type: field, ID: i, Name: p.numbered("", &number, pos)}
	}
	v := p.newValue(FuncRef, ptrType)
	v.Name, v.Func = name, f
	if first == nil {
		p.implicit[name] = v
		if p.module.functions[name] == nil {
			p.module.Functions, p.module.functions[name] = append(p.module.Functions, f), f
		}
	}
	return v
}

func (f *Function) hasType(t *Type) bool {
	return identical(f.Ret, t.Elem) && f.Variadic == t.Variadic &&
		slices.EqualFunc(f.Params, t.Fields, func(param *Param, field *Type) bool { return identical(param.Type, field) })
}
