package ir

import (
	"math"
	"strings"
)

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
	in.Type = p.aliveResult(results, in.Args[0].Type)
	if cond := in.Args[0]; name == "assume" && cond.Kind == Scalar && cond.Bits.Sign() == 0 && (p.kind == '}' || p.kind == tLabel) {
		in.Op, in.Args = "unreachable", nil
		return true
	}
	if !p.aliveConstraints(in, name) {
		p.asCall(in, name)
	}
	if in.Type.Kind == StructType {
		p.alivePadding(in)
	}
	return true
}

// asCall makes an instruction a call of an intrinsic on its Args.
func (p *parser) asCall(in *Instr, intrinsic string) {
	t := p.callType(in.Type, in.Args)
	in.Op, in.Call = "call", &CallSite{Type: t, Callee: p.declareIntrinsic("llvm."+intrinsic, t, in.Pos), ArgAttrs: make([]Attrs, len(in.Args))}
	p.checkInstr(in, opcodes(in.Op))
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
