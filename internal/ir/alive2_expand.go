package ir

import (
	"slices"
	"strconv"
	"strings"
)

// aliveInstruction reads one of Alive2's own instructions, if one is there.
func (p *parser) aliveInstruction(in *Instr) bool {
	switch {
	case p.kind == tMeta && hasWord("range nonnull align", p.text):
		p.aliveAnnotation(in)
	case p.acceptWord("gep"):
		p.aliveAddress(in)
	case p.acceptWord("int2ptr"):
		in.Op, in.Args = "inttoptr", p.operands(1)
		p.expectWord("to")
		in.Type = p.valueType()
		p.checkInstr(in, opcodes(in.Op))
	case p.is("memcpy"), p.is("memmove"), p.is("memset"):
		p.aliveTransfer(in)
	case p.is("start_lifetime"), p.is("end_lifetime"):
		name := "lifetime." + strings.TrimSuffix(p.take(tWord, ""), "_lifetime")
		in.Type, in.Args = voidType, p.operands(1)
		p.asCall(in, name)
	case p.acceptWord("assume_welldefined"):
		p.asCopy(in, p.typedValue())
		in.Name, in.Call.RetAttrs = p.helperName(), Attrs{{Name: "noundef"}}
	default:
		return false
	}
	return true
}

func (p *parser) asCopy(in *Instr, v *Value) {
	in.Type, in.Args = v.Type, p.valueLists.of(v)
	p.asCall(in, "ssa.copy")
}

func (p *parser) helperName() string { return "#part." + strconv.Itoa(len(p.blockOf)) }

// helper adds an instruction that is part of the one being read.
func (p *parser) helper(part Instr) *Value {
	p.spend(2)
	in := p.instrs.one()
	*in = part
	in.Name, in.Def = p.helperName(), in
	p.checkInstr(in, opcodes(in.Op))
	p.append(in)
	return &in.Value
}

// aliveAnnotation reads "!range i32 %x, i32 0, i32 4" and its kin, which make other values poison.
func (p *parser) aliveAnnotation(in *Instr) {
	kind := p.take(tMeta, "")
	p.asCopy(in, p.typedValue())
	var args []*Value
	for p.acceptOperandComma() {
		if p.acceptWord("welldefined") {
			in.Call.RetAttrs = append(in.Call.RetAttrs, Attr{Name: "noundef"})
		} else {
			args = append(args, p.typedConstant())
		}
	}
	switch {
	case kind == "range":
		in.Metadata = []Attachment{{Name: kind, Args: args}}
		p.checkAttachment(in, in.Metadata[0], in.Pos)
	case kind == "nonnull":
		in.Call.RetAttrs = append(in.Call.RetAttrs, Attr{Name: kind})
	case len(args) == 1 && args[0].Kind == Scalar && args[0].Bits.BitLen() == int(args[0].Bits.TrailingZeroBits())+1 && args[0].Bits.IsUint64():
		in.Call.RetAttrs = append(in.Call.RetAttrs, Attr{Name: kind, Text: args[0].Bits.String(), Int: args[0].Bits.Uint64()})
	default:
		p.failAt(in.Pos, "!align needs a power of two")
	}
	p.checkInstr(in, opcodes(in.Op))
}

// aliveAddress reads "gep ptr %p, 8 x i64 %i, 1 x i64 4", as one getelementptr for each offset.
func (p *parser) aliveAddress(in *Instr) {
	in.Op = "getelementptr"
	in.Flags = p.flags(in.Op, opcodes(in.Op).flags)
	base := p.typedValue()
	in.Elem, in.Args = i8, p.valueLists.of(base)
	for first := true; p.acceptOperandComma(); first = false {
		if !first {
			base = p.helper(*in)
		}
		in.Elem = p.bytes()
		p.expectWord("x")
		in.Args = p.valueLists.of(base, p.typedValue())
	}
	p.checkInstr(in, opcodes(in.Op))
}

// aliveAlloca reads the rest of "alloca i64 4 x i32 %n, align 4".
func (p *parser) aliveAlloca(in *Instr) {
	if in.Elem = p.bytes(); p.acceptWord("x") {
		in.Args = p.operands(1)
	}
	for p.acceptOperandComma() {
		if p.oneOf("align dead", "'align'") == "align" {
			in.Align = p.alignment()
		}
	}
}

// aliveTransfer reads "memcpy ptr %to align 4, ptr %from align 4, i64 16" and its kin.
func (p *parser) aliveTransfer(in *Instr) {
	name, attrs := p.take(tWord, ""), make([]Attrs, 4)
	for i := range 3 {
		if i > 0 {
			p.expect(',')
		}
		if in.Args = append(in.Args, p.typedValue()); p.is("align") {
			attrs[i] = Attrs{p.attr()}
		}
	}
	in.Type, in.Args = voidType, append(in.Args, p.scalarOf(i1, 0))
	p.asCall(in, name)
	in.Call.ArgAttrs = attrs
}

// aliveConstraints reads ", rounding=… , exceptions=…", and reports whether they were there.
// They make the operation of that name a constrained intrinsic.
func (p *parser) aliveConstraints(in *Instr, name string) bool {
	modes := map[string]string{}
	for p.kind == ',' && hasWord("rounding exceptions", p.peek().text) {
		p.next()
		key := p.take(tWord, "")
		p.expect('=')
		modes[key] = p.take(tWord, "a mode")
	}
	if len(modes) == 0 {
		return false
	}
	_, params, known := strings.Cut(signatures[ConstrainedPrefix+name], ":")
	if !known || in.Op == "fcmp" { // Alive2 prints the signalling comparison like the quiet one
		p.failAt(in.Pos, "cannot tell which constrained intrinsic this is")
	}
	add := func(prefix, key, otherwise string) {
		v := p.newValue(MetadataOp, metadataType)
		if v.Name = prefix + otherwise; modes[key] != "" {
			v.Name = prefix + modes[key]
		}
		v.text, in.Args = "!"+quote(v.Name), append(slices.Clip(in.Args), v)
	}
	if strings.Contains(params, "r") {
		add("round.", "rounding", "tonearest")
	}
	add("fpexcept.", "exceptions", "ignore")
	p.asCall(in, ConstrainedPrefix+name)
	strict := Attr{Name: "strictfp"}
	if in.Call.Attrs = (Attrs{strict}); !p.function.Attrs.Has(strict.Name) {
		p.function.Attrs = append(slices.Clip(p.function.Attrs), strict)
	}
	return true
}

// alivePadding gives the struct that an intrinsic returns its padding as fields, if later
// instructions spell it so: Alive2 writes {double, i32} as {double, i32, i32}.
func (p *parser) alivePadding(in *Instr) {
	plain, layout := in.Type, p.module.Layout
	if !p.module.FromAlive2 || plain.Fields[0].Scalable {
		return
	}
	var fields []*Type
	var places []int
	end := 0
	gap := func(to int) {
		if to > end {
			fields = append(fields, IntOf(8*(to-end)))
		}
	}
	for i, field := range plain.Fields {
		gap(layout.FieldOffset(plain, i))
		fields, places = append(fields, field), append(places, len(fields))
		end = layout.FieldOffset(plain, i) + layout.StoreSize(field)
	}
	if gap(layout.AllocSize(plain)); len(fields) == len(plain.Fields) {
		return
	}
	result, padded := p.helper(*in), p.newValue(Poison, p.structOf(false, fields))
	for i, place := range places {
		if i > 0 {
			padded = p.helper(*in)
		}
		field := p.helper(Instr{Pos: in.Pos, Op: "extractvalue", Args: []*Value{result}, Indices: []int{i}})
		*in = Instr{Value: Value{Name: in.Name}, Pos: in.Pos, Op: "insertvalue", Args: []*Value{padded, field}, Indices: []int{place}}
	}
	p.checkInstr(in, opcodes(in.Op))
}

// aliveCallAttrs sorts out what follows a call's arguments. NNaN is the one flag that is printed.
func (p *parser) aliveCallAttrs(in *Instr) {
	c := in.Call
	c.RetAttrs, c.Attrs = splitAliveAttrs(c.RetAttrs, c.Attrs)
	if c.Attrs.Has("NNaN") {
		in.Flags |= NNaN
		c.Attrs = slices.DeleteFunc(c.Attrs, func(a Attr) bool { return a.Name == "NNaN" })
	}
}

// repeatsParameter reports whether an argument's attributes are only those of the parameter that
// follows them, as Alive2 prints them at each use. One use without them shows that it did not print the pair.
func (p *parser) repeatsParameter(attrs Attrs) bool {
	if !p.module.FromAlive2 || p.kind != tLocal {
		return false
	}
	i := slices.IndexFunc(p.function.Params, func(param *Param) bool { return param.Name == p.text })
	if i >= 0 && p.function.Params[i].Attrs.String() != attrs.String() {
		p.hasOwnArguments = true
	}
	return i >= 0 && !p.hasOwnArguments
}
