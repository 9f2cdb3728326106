package ir

import (
	"math"
	"strings"
)

// instruction reads and checks what follows "%name =".
func (p *parser) instruction(in *Instr) (terminator bool) {
	if p.alive && p.aliveInstruction(in) {
		return false
	}
	if p.kind != tWord {
		if p.kind == '}' || p.kind == tLabel {
			p.fail("the block must end in a terminator, such as ret or br")
		}
		p.expected("an instruction")
	}
	if p.alive && p.aliveIntrinsic(in) {
		return in.Op == "unreachable"
	}
	op := opcodes(p.text)
	if op.form == noForm {
		if in.Flags = flagOf(p.text) & tailFlags; in.Flags == 0 {
			p.expected("an instruction")
		}
		if p.next(); !p.is("call") {
			p.expected("'call'")
		}
		op = opcodes(p.text)
	}
	in.Op = p.take(tWord, "")
	atomic := (in.Op == "load" || in.Op == "store") && p.acceptWord("atomic")
	in.Flags |= p.flags(in.Op, op.flags)
	switch op.form {
	case floatForm, integerForm, compareForm:
		p.arithmetic(in, op)
	case castForm:
		in.Args = p.operands(1)
		p.expectWord("to")
		in.Type = p.valueType()
	case listForm:
		if p.alive && in.Op == "shufflevector" {
			p.aliveShuffle(in)
		} else {
			in.Args = p.operands(op.operands)
		}
	case memberForm:
		for in.Args = p.operands(op.operands); p.acceptOperandComma(); {
			in.Indices = append(in.Indices, p.index())
		}
	case addressForm:
		p.address(in)
	case memoryForm:
		p.memory(in, atomic)
	case phiForm:
		p.phi(in)
	case callForm:
		p.call(in)
	case branchForm:
		p.branch(in)
	case exceptionForm:
		p.exception(in)
	}
	if p.checkInstr(in, op); p.alive {
		p.aliveConstraints(in, in.Op)
	}
	return op.terminator
}

func (p *parser) flags(op string, allowed Flags) (flags Flags) {
	for p.kind == tWord && simpleType(p.text) == nil && !p.is("inrange") {
		flag := flagOf(p.text)
		if flag == 0 {
			break
		}
		if flag&^allowed != 0 {
			p.fail("%s cannot have the flag '%s'", op, p.text)
		}
		flags |= flag
		p.next()
	}
	return flags
}

func (p *parser) predicate(op string) string {
	if op == "icmp" {
		return p.oneOf("eq ne slt sgt ult ugt sle sge ule uge", "an icmp predicate")
	}
	return p.oneOf(floatPredicates+" true false", "an fcmp predicate")
}

const floatPredicates = "oeq olt ogt une ole oge one ord uno ueq ult ugt ule uge"

func (p *parser) arithmetic(in *Instr, op opcode) {
	if op.form == compareForm {
		in.Pred = p.predicate(in.Op)
	}
	in.Args = p.valueLists.take(op.operands)
	in.Args[0] = p.typedValue()
	if op.operands == 2 {
		p.expect(',')
		in.Args[1] = p.value(in.Args[0].Type)
	}
}

func (p *parser) operands(n int) []*Value {
	args := p.valueLists.take(n)
	for i := range args {
		if i > 0 {
			p.expect(',')
		}
		args[i] = p.typedValue()
	}
	return args
}

// acceptOperandComma passes a comma, unless metadata follows it.
func (p *parser) acceptOperandComma() bool {
	return p.kind == ',' && p.peek().kind != tMeta && p.accept(',')
}

func (p *parser) index() int { return int(p.unsigned("an index", math.MaxInt32)) }

func (p *parser) address(in *Instr) {
	in.Elem = p.typ()
	p.expect(',')
	mark := p.valueLists.begin()
	for more := true; more; more = p.acceptOperandComma() {
		p.valueLists.push(p.typedValue())
	}
	in.Args = p.valueLists.end(mark)
}

func (p *parser) memory(in *Instr, atomic bool) {
	switch in.Op {
	case "alloca":
		p.alloca(in)
		return
	case "va_arg":
		in.Args = p.operands(1)
		p.expect(',')
		in.Type = p.valueType()
		return
	case "load":
		in.Type = p.valueType()
		p.expect(',')
		in.Args = p.operands(1)
	case "store":
		in.Args = p.operands(2)
	case "atomicrmw":
		in.Pred = p.oneOf("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat "+
			"fadd fsub fmax fmin fmaximum fminimum fmaximumnum fminimumnum", "an atomic operation")
		in.Args = p.operands(2)
	case "cmpxchg":
		in.Args = p.operands(3)
	}
	if atomic || in.Op != "load" && in.Op != "store" {
		p.ordering(in)
	}
	if in.Op != "fence" && p.acceptOperandComma() {
		p.expectWord("align")
		in.Align = p.alignment()
	}
}

func (p *parser) ordering(in *Instr) {
	if p.acceptWord("syncscope") {
		in.SyncScope = "syncscope(" + p.parenthesized() + ")"
	}
	allowed := "monotonic acquire release acq_rel seq_cst"
	switch in.Op {
	case "load":
		allowed = "unordered monotonic acquire seq_cst"
	case "store":
		allowed = "unordered monotonic release seq_cst"
	case "fence":
		allowed = "acquire release acq_rel seq_cst"
	}
	if in.Ordering = p.oneOf(allowed, "an ordering that suits "+in.Op); in.Op == "cmpxchg" {
		in.Ordering += " " + p.oneOf("monotonic acquire seq_cst", "an ordering for failure")
	}
}

func (p *parser) alloca(in *Instr) {
	in.Elem, in.Type = p.valueType(), ptrType
	if p.alive && p.kind == tInt {
		p.aliveAlloca(in)
		return
	}
	for first := true; p.acceptOperandComma(); first = false {
		switch {
		case p.acceptWord("align"):
			in.Align = p.alignment()
		case p.is("addrspace"):
			in.Type = PointerOf(p.addrSpace(0))
		case first:
			in.Args = p.operands(1)
		default:
			p.expected("'align' or 'addrspace'")
		}
	}
}

func (p *parser) phi(in *Instr) {
	in.Type = p.valueType()
	values, blocks := p.valueLists.begin(), p.blockLists.begin()
	for more := p.kind == '['; more; more = p.acceptOperandComma() {
		p.expect('[')
		p.valueLists.push(p.value(in.Type))
		p.expect(',')
		p.blockLists.push(p.blockName())
		p.expect(']')
	}
	in.Args, in.Targets = p.valueLists.end(values), p.blockLists.end(blocks)
}

func (p *parser) branch(in *Instr) {
	values, blocks := p.valueLists.begin(), p.blockLists.begin()
	target := func() {
		p.expect(',')
		p.blockLists.push(p.labelOperand())
	}
	switch {
	case in.Op == "ret":
		if t := p.typ(); t.Kind != VoidType {
			p.valueLists.push(p.value(t))
		}
	case in.Op == "br" && p.is("label"):
		p.blockLists.push(p.labelOperand())
	case in.Op == "br":
		p.valueLists.push(p.typedValue())
		target()
		target()
	case in.Op == "switch":
		p.valueLists.push(p.typedValue())
		target()
		for p.expect('['); !p.accept(']'); target() {
			p.valueLists.push(p.typedConstant())
		}
	case in.Op == "indirectbr":
		p.valueLists.push(p.typedValue())
		p.expect(',')
		p.labelList()
	}
	in.Args, in.Targets = p.valueLists.end(values), p.blockLists.end(blocks)
}

// exception reads the instructions of exception handling. Pred keeps the words that have no other
// place: a landingpad's "cleanup" and the kinds of its clauses, or "caller" for "unwind to caller".
func (p *parser) exception(in *Instr) {
	values, blocks := p.valueLists.begin(), p.blockLists.begin()
	switch in.Op {
	case "landingpad":
		in.Type = p.valueType()
		var clauses []string
		if p.acceptWord("cleanup") {
			clauses = append(clauses, "cleanup")
		}
		for p.is("catch") || p.is("filter") {
			clauses = append(clauses, p.take(tWord, ""))
			p.valueLists.push(p.typedConstant())
		}
		in.Pred = strings.Join(clauses, " ")
	case "resume":
		p.valueLists.push(p.typedValue())
	case "catchret":
		p.pad("from")
		p.expectWord("to")
		p.blockLists.push(p.labelOperand())
	case "cleanupret":
		p.pad("from")
		p.unwind(in)
	case "catchswitch":
		in.Type = tokenType
		p.pad("within")
		p.labelList()
		p.unwind(in)
	default:
		in.Type = tokenType
		p.pad("within")
		p.expect('[')
		for first := true; p.more(first, ']'); first = false {
			p.valueLists.push(p.argument(p.valueType()))
		}
	}
	in.Args, in.Targets = p.valueLists.end(values), p.blockLists.end(blocks)
}

func (p *parser) pad(keyword string) {
	p.expectWord(keyword)
	p.valueLists.push(p.value(tokenType))
}

func (p *parser) unwind(in *Instr) {
	if p.expectWord("unwind"); p.acceptWord("to") {
		in.Pred = p.oneOf("caller", "'caller'")
	} else {
		p.blockLists.push(p.labelOperand())
	}
}
