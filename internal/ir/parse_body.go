package ir

import (
	"math"
	"strconv"
	"strings"
)

// A scope holds the names of the function being read. Values and blocks share them.
type scope struct {
	function   *Function
	names      map[string]localName
	nextNumber int       // the least that the next unnamed value may have
	early      []nameUse // uses that came before a definition
	blockOf    []*Block  // by Value.ID
	current    *Block
}

// A localName has one of its fields set. Until the definition, Value.ID or Block.Index is -1.
type localName struct {
	value *Value
	block *Block
}

type nameUse struct {
	localName
	pos Pos
}

func (p *parser) enterScope(f *Function) {
	const cheapToClear = 128
	if p.names == nil || len(p.names) > cheapToClear {
		p.names = map[string]localName{}
	}
	clear(p.names)
	p.function, p.nextNumber, p.early, p.blockOf = f, 0, p.early[:0], p.blockOf[:0]
	for _, param := range f.Params {
		if _, taken := p.names[p.numbered(param.Name, &p.nextNumber, f.Pos)]; taken {
			p.failAt(f.Pos, "redefinition of parameter '%%%s'", param.Name)
		}
		p.names[param.Name] = localName{value: &param.Value}
		p.blockOf = append(p.blockOf, nil)
	}
}

// numbered gives an unnamed value the next number, and checks that a written number rises.
func (p *parser) numbered(name string, next *int, pos Pos) string {
	if name == "" {
		*next++
		return strconv.Itoa(*next - 1)
	}
	if isNumber(name) {
		n, err := strconv.Atoi(name)
		if err != nil || n >= math.MaxInt32 {
			p.failAt(pos, "'%%%s' is too large a number", name)
		}
		if n < *next {
			p.failAt(pos, "'%%%s' is out of order: expected '%%%d' or above", name, *next)
		}
		*next = n + 1
	}
	return name
}

func (p *parser) functionBody(f *Function) {
	p.checkHeader(f)
	if strings.HasPrefix(f.Name, "llvm.") {
		p.failAt(f.Pos, "an intrinsic cannot be defined")
	}
	p.enterScope(f)
	p.expect('{')
	var blocks [8]*Block
	list := blocks[:0]
	for len(list) == 0 || p.kind != '}' && !p.is("uselistorder") {
		if p.kind == tEOF {
			p.failAt(f.Pos, "the body of '@%s' has no closing '}'", f.Name)
		}
		list = append(list, p.block(len(list)))
	}
	for p.acceptWord("uselistorder") {
		p.useListOrder()
	}
	p.expect('}')
	for _, use := range p.early {
		if use.value != nil && use.value.ID < 0 {
			p.failAt(use.pos, "use of undefined value '%%%s'", use.value.Name)
		}
		if use.block != nil && use.block.Index < 0 {
			p.failAt(use.pos, "use of undefined block '%%%s'", use.block.Name)
		}
	}
	f.Blocks, f.Locals = p.blockLists.of(list...), len(p.blockOf)
	p.checkFlow(f)
}

func (p *parser) block(index int) *Block {
	pos, name := p.pos, ""
	if p.kind == tLabel {
		name = p.take(tLabel, "")
	}
	name = p.numbered(name, &p.nextNumber, pos)
	known, used := p.names[name]
	b := known.block
	if !used {
		b = p.blocks.one()
		p.names[name] = localName{block: b}
	} else if b == nil || b.Index >= 0 {
		p.failAt(pos, "'%%%s' already names something else", name)
	}
	b.Name, b.Index, p.current = name, index, b
	mark := p.instrLists.begin()
	for done := false; !done; {
		if p.kind == tHash && strings.HasPrefix(p.text, "dbg_") {
			p.next()
			p.parenthesized()
			continue
		}
		var in *Instr
		if in, done = p.statement(); !in.isDebugCall() && !p.aliveInitializer(in) {
			p.append(in)
		}
	}
	b.Instrs = p.instrLists.end(mark)
	return b
}

// append adds an instruction to the block being read.
func (p *parser) append(in *Instr) {
	in.ID, p.blockOf = len(p.blockOf), append(p.blockOf, p.current)
	p.instrLists.push(in)
}

// isDebugCall matches the old form of a debug record. Both forms are dropped.
func (in *Instr) isDebugCall() bool {
	if in.Op != "call" || in.Type.Kind != VoidType || in.Call.Callee.Kind != FuncRef {
		return false
	}
	kind, ok := strings.CutPrefix(in.Call.Callee.Name, "llvm.dbg.")
	return ok && hasWord("value declare assign label addr", kind)
}

// statement reads an instruction with its name and metadata.
func (p *parser) statement() (in *Instr, terminator bool) {
	p.spend(2)
	in = p.instrs.one()
	in.Pos = p.pos
	if p.kind == tLocal {
		in.Name = p.take(tLocal, "")
		p.expect('=')
	}
	terminator = p.instruction(in)
	for p.accept(',') {
		p.attachment(in)
	}
	if in.Type.Kind != VoidType {
		in = p.defineLocal(in)
	} else if in.Name != "" {
		p.failAt(in.Pos, "an instruction without a result cannot have a name")
	}
	in.Def = in
	return in, terminator
}

// defineLocal names a result. Earlier uses point to an empty instruction, to which in then moves.
func (p *parser) defineLocal(in *Instr) *Instr {
	in.Name = p.numbered(in.Name, &p.nextNumber, in.Pos)
	known, used := p.names[in.Name]
	switch {
	case !used:
		p.names[in.Name] = localName{value: &in.Value}
		return in
	case known.value == nil || known.value.ID >= 0:
		p.failAt(in.Pos, "'%%%s' already names something else", in.Name)
	case !identical(known.value.Type, in.Type):
		p.failAt(in.Pos, "'%%%s' has type '%s', but was used as '%s'", in.Name, in.Type, known.value.Type)
	}
	early := known.value.Def
	*early = *in
	return early
}

func (p *parser) local(t *Type) *Value {
	known, used := p.names[p.text]
	switch {
	case !used:
		p.spend(2)
		in := p.instrs.one()
		in.Name, in.Type, in.ID, in.Def = p.text, t, -1, in
		known.value = &in.Value
		p.names[p.text], p.early = known, append(p.early, nameUse{known, p.pos})
	case known.value == nil:
		p.fail("'%%%s' is a block, not a value", p.text)
	case !identical(known.value.Type, t):
		p.fail("'%%%s' has type '%s', not '%s'", p.text, known.value.Type, t)
	}
	p.next()
	return known.value
}

func (p *parser) blockName() *Block {
	if p.kind != tLocal {
		p.expected("a block")
	}
	known, used := p.names[p.text]
	if !used {
		known.block = p.blocks.one()
		known.block.Name, known.block.Index = p.text, -1
		p.names[p.text], p.early = known, append(p.early, nameUse{known, p.pos})
	} else if known.block == nil {
		p.fail("'%%%s' is a value, not a block", p.text)
	}
	p.next()
	return known.block
}

func (p *parser) labelOperand() *Block {
	p.expectWord("label")
	return p.blockName()
}

// labelList pushes the blocks of "[label %a, label %b]".
func (p *parser) labelList() {
	p.expect('[')
	for first := true; p.more(first, ']'); first = false {
		p.blockLists.push(p.labelOperand())
	}
}
