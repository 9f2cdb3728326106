package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Alive2 prints a pair as "define … => define …", amid its verdicts, in a dialect of LLVM IR:
// intrinsics are instructions, and the attributes of a result follow the parameters.

// hasArrow reports whether "=>" begins a line, or follows a closing brace outside a comment.
func hasArrow(text string) bool {
	for {
		before, after, found := strings.Cut(text, "=>")
		if !found {
			return false
		}
		line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
		if (line == "" || strings.HasSuffix(line, "}")) && !strings.Contains(line, ";") {
			return true
		}
		_, text, _ = strings.Cut(after, "\n")
	}
}

// skipAliveReport passes a line of dashes, or a verdict and all that follows it up to the next
// function, and reports whether it did.
func (p *parser) skipAliveReport() bool {
	rest := p.src[p.start:]
	rule := strings.HasPrefix(rest, "---")
	if !rule && !slices.ContainsFunc([]string{"Transformation ", "ERROR: ", "Summary:"}, func(s string) bool { return strings.HasPrefix(rest, s) }) {
		return false
	}
	end := p.endOfLine(p.start)
	for !rule && end < len(p.src) {
		next := p.endOfLine(end + 1)
		word, _, _ := strings.Cut(strings.TrimSpace(p.src[end:next]), " ")
		if isEntityKeyword(word) || strings.HasPrefix(word, "---") || strings.HasPrefix(word, "=>") || strings.HasPrefix(word, "!") {
			break
		}
		end = next
	}
	p.passLines(p.start, end)
	p.off = end
	p.next()
	return true
}

// aliveDefinition reads a definition, or a pair of which it keeps one side. Both sides take the
// source's name, and a number too if an earlier pair has that name.
func (p *parser) aliveDefinition() {
	f, b := p.headerAndBody()
	if !p.accept(tArrow) {
		p.addFunction(f, b)
		return
	}
	for p.acceptWord("declare") {
		p.declaration()
	}
	p.expectWord("define")
	name := f.Name
	if target, targetBody := p.headerAndBody(); p.targetSide {
		f, b = target, targetBody
	}
	if p.pairNames[name]++; p.pairNames[name] > 1 {
		name += "." + strconv.Itoa(p.pairNames[name])
	}
	f.Name = name
	p.addFunction(f, b)
}

// splitAliveAttrs moves the attributes of a result out of a function's list.
func splitAliveAttrs(result, all Attrs) (_, function Attrs) {
	for _, a := range all {
		if use := attrUses(a.Name); use&onResult != 0 && use&onFunction == 0 {
			result = append(result, a)
		} else {
			function = append(function, a)
		}
	}
	return result, function
}

// aliveDenormalAttr reads "denormal-fp-math=preserve-sign,ieee".
func (p *parser) aliveDenormalAttr() Attr {
	a := Attr{Name: p.take(tWord, ""), Quoted: true}
	p.expect('=')
	if a.Text = p.take(tWord, "a denormal mode"); p.accept(',') {
		a.Text += "," + p.take(tWord, "a denormal mode")
	}
	return a
}

// aliveIntrinsicName returns the intrinsic that Alive2 prints as that opcode, or "".
func aliveIntrinsicName(word string) string {
	name := strings.NewReplacer("_overflow", ".with.overflow", "reduce_", "vector.reduce.", "_", ".").Replace(word)
	switch name {
	case "fmin", "fmax":
		name = name[1:] + "num"
	case "fminimum", "fmaximum", "fminimumnum", "fmaximumnum":
		name = name[1:]
	}
	if signatures[name] == "" {
		return ""
	}
	return name
}

// aliveIntrinsic reads an intrinsic that is written as an instruction, if one is there.
func (p *parser) aliveIntrinsic(in *Instr) bool {
	if opcodes(p.text).form != noForm && !p.is("trunc") {
		return false
	}
	name, start := aliveIntrinsicName(p.text), p.lexer
	if name == "" {
		return false
	}
	p.next()
	in.Flags = p.flags(name, FastMath|opcodes(name).flags)
	results, params, _ := strings.Cut(signatures[name], ":")
	in.Args = p.aliveOperands(params)
	if name == "trunc" && in.Args[0].Type.Scalar().Kind != FloatType {
		p.lexer, in.Flags = start, 0
		return false
	}
	if in.Flags&^FastMath != 0 {
		p.failAt(in.Pos, "%s can have only fast-math flags", name)
	}
	in.Op, in.Type = "call", p.aliveResult(results, in.Args[0].Type)
	if cond := in.Args[0]; name == "assume" && cond.Kind == Scalar && cond.Bits.Sign() == 0 && (p.kind == '}' || p.kind == tLabel) {
		in.Op, in.Args = "unreachable", nil
		return true
	}
	t := p.callType(in.Type, in.Args)
	in.Call = &CallSite{Type: t, Callee: p.declareIntrinsic("llvm."+name, t, in.Pos), ArgAttrs: make([]Attrs, len(in.Args))}
	p.checkInstr(in, opcodes(in.Op))
	return true
}

// aliveOperands reads operands of which only the first need have its type written.
func (p *parser) aliveOperands(params string) []*Value {
	args := []*Value{p.typedValue()}
	for i := 1; i < len(params); i++ {
		p.expect(',')
		switch {
		case p.kind == tWord && isTypeWord(p.text), p.kind == '<':
			args = append(args, p.typedValue())
		case params[i] == '1':
			args = append(args, p.value(i1))
		default:
			args = append(args, p.value(args[0].Type))
		}
	}
	return args
}

func (p *parser) aliveResult(results string, operand *Type) *Type {
	switch {
	case p.acceptWord("to"):
		return p.valueType()
	case results == "v":
		return voidType
	case results == "B":
		return p.shaped(i1, operand)
	case results == "e":
		return operand.Scalar()
	case results == "IB":
		return p.structOf(false, []*Type{operand, p.shaped(i1, operand)})
	case results == "FI":
		return p.structOf(false, []*Type{operand, p.shaped(i32, operand)})
	}
	return operand
}

// aliveShuffle also takes a mask written as bare numbers, where 4294967295 is poison.
func (p *parser) aliveShuffle(in *Instr) {
	vectors := p.operands(2)
	if p.expect(','); p.kind != tInt {
		in.Args = p.valueLists.of(vectors[0], vectors[1], p.typedValue())
		return
	}
	mask := p.newValue(Aggregate, nil)
	for more := true; more; more = len(mask.Elems) < MaxLanes && p.acceptOperandComma() {
		if lane := p.unsigned("a lane", math.MaxUint32); lane == math.MaxUint32 {
			mask.Elems = append(mask.Elems, p.newValue(Poison, i32))
		} else {
			mask.Elems = append(mask.Elems, p.scalarOf(i32, lane))
		}
	}
	mask.Type = p.vectorOf(i32, len(mask.Elems), false)
	in.Args = p.valueLists.of(vectors[0], vectors[1], mask)
}
