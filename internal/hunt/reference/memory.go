package reference

import (
	"math/bits"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

type byteState uint8

const (
	plainByte byteState = iota
	poisonByte
	undefByte
)

// A cell is one byte of memory. The bytes of a pointer keep its provenance.
type cell struct {
	value uint8
	state byteState
	uses  uses
	provenance
}

// An object is an allocation.
type object struct {
	address  uint64
	cells    []cell
	readOnly bool
	constant bool // a global that nothing ever writes
	hidden   bool // only the library can reach it
	dead     bool // a local outside its lifetime markers
	freed    bool
	written  bool
	// The accesses so far lie in cells[low:high].
	low, high int
}

// spacing keeps the objects apart.
const spacing = 1 << 20

// allocate adds a copy of an object, in memory from the last run if there is some.
func (in *interpreter) allocate(o object) int16 {
	id := len(in.objects)
	if id == 1<<10 || len(o.cells) > spacing/2 {
		panic(abandoned)
	}
	var spare []cell
	if id < cap(in.objects) {
		spare = in.objects[:id+1][id].cells[:0]
	}
	o.cells, o.low = append(spare, o.cells...), len(o.cells)
	in.objects = append(in.objects, o)
	return int16(id)
}

func (in *interpreter) isLocal(id int16) bool { return int(id) >= len(in.situation.objects) }

func (in *interpreter) pointerTo(id int16, offset uint64) lane {
	return lane{bits: soft(in.objects[id].address + offset), provenance: provenance{object: id}}
}

// reaches reports whether the size bytes at a pointer lie in its object.
func (in *interpreter) reaches(p lane, size uint64) bool {
	o := &in.objects[p.object]
	offset := p.bits.Lo - o.address
	return !p.poison && offset <= uint64(len(o.cells)) && size <= uint64(len(o.cells))-offset
}

// access returns the bytes that an instruction reads or writes.
func (in *interpreter) access(p lane, size uint64, align int, write bool) []cell {
	o := &in.objects[p.object]
	undefinedUnless(in.reaches(p, size) && p.bits.Lo%uint64(max(align, 1)) == 0 && !o.freed && (!write || !o.readOnly && !o.dead))
	from, to := int(p.bits.Lo-o.address), int(p.bits.Lo-o.address+size)
	o.low, o.high, o.written = min(o.low, from), max(o.high, to), o.written || write
	if in.isLocal(p.object) || o.constant {
		return o.cells[from:to]
	}
	return in.keepPromises(p, o.cells[from:to], write)
}

func (in *interpreter) decode(cells []cell, t *ir.Type) (x lane) {
	x.provenance = cells[0].provenance
	for i, c := range cells {
		switch {
		case c.state == poisonByte:
			return poisonLane
		case c.state == undefByte:
			c.value = uint8(in.arbitrary(8).bits.Lo)
		case c.provenance != x.provenance, c.object != 0 && t.Kind != ir.PointerType, c.object == 0 && c.value != 0 && t.Kind == ir.PointerType:
			panic(abandoned) // the bytes of a pointer are read as a number, or the reverse
		}
		x.bits = x.bits.Or(soft(uint64(c.value)).Shl(8 * i))
	}
	return x
}

func encode(cells []cell, x lane) {
	for i := range cells {
		cells[i] = cell{value: uint8(x.bits.Shr(8 * i).Lo), uses: cells[i].uses, provenance: x.provenance}
		if x.poison {
			cells[i].state = poisonByte
		}
	}
}

func setAll(cells []cell, state byteState) {
	for i := range cells {
		cells[i] = cell{state: state, uses: cells[i].uses}
	}
}

// memoryOperation returns a step that concerns memory or pointers, or nil.
func (t *translator) memoryOperation(name string, instr *ir.Instr, out []lane, args [][]lane) func() {
	switch name {
	case "alloca":
		if len(args) > 0 && instr.Args[0].Kind != ir.Scalar {
			panic(unsupported("an alloca of variable size"))
		}
		size := t.layout.AllocSize(instr.Elem)
		if len(args) > 0 {
			size *= int(min(args[0][0].bits.Lo, spacing))
		}
		fresh := object{cells: make([]cell, min(size, spacing)), dead: t.hasLifetime(instr)}
		if setAll(fresh.cells, undefByte); fresh.dead {
			setAll(fresh.cells, poisonByte)
		}
		return func() {
			fresh.address = uint64(len(t.objects)*spacing + t.alignment(instr, instr.Elem))
			out[0] = t.pointerTo(t.allocate(fresh), 0)
		}
	case "lifetime.start", "lifetime.end":
		return func() {
			if p := args[len(args)-1][0]; !p.poison {
				o := &t.objects[p.object]
				if setAll(o.cells, undefByte); name == "lifetime.end" {
					setAll(o.cells, poisonByte)
				}
				o.dead = name == "lifetime.end"
			}
		}
	case "load":
		return t.transfer(instr, instr.Type, out, args[0], false)
	case "store":
		return t.transfer(instr, instr.Args[0].Type, args[0], args[1], true)
	case "masked.load":
		return t.masked(instr, instr.Type, out, args[0], args[1], args[2])
	case "masked.store":
		return t.masked(instr, instr.Args[0].Type, args[0], args[1], args[2], nil)
	case "getelementptr":
		return t.address(instr, out, args)
	case "memcpy", "memmove", "memset":
		return t.bulk(name, args)
	}
	return nil
}

func (t *translator) hasLifetime(alloca *ir.Instr) bool {
	for _, b := range t.function.Blocks {
		for _, instr := range b.Instrs {
			if instr.Call != nil && instr.Call.Callee.Name == "llvm.lifetime.start.p0" && instr.Args[len(instr.Args)-1].Def == alloca {
				return true
			}
		}
	}
	return false
}

func (t *translator) alignment(instr *ir.Instr, of *ir.Type) int {
	if instr.Align == 0 {
		return t.layout.Align(of)
	}
	return instr.Align
}

// transfer returns a load or a store, of a scalar or a vector of whole bytes.
func (t *translator) transfer(instr *ir.Instr, typ *ir.Type, value, pointer []lane, write bool) func() {
	scalar, align := typ.Scalar(), t.alignment(instr, typ)
	size := t.layout.SizeInBits(scalar) / 8
	if t.layout.SizeInBits(scalar)%8 != 0 || scalar.Kind == ir.StructType || scalar.Kind == ir.ArrayType {
		panic(unsupported("an access of type " + typ.String()))
	}
	return func() {
		p := pointer[0]
		cells := t.access(p, uint64(size*len(value)), align, write)
		for i := range value {
			if write {
				undefinedUnless(value[i].via&t.promises.uncaptured == 0 || t.isLocal(p.object))
				encode(cells[i*size:][:size], value[i])
			} else {
				value[i] = t.decode(cells[i*size:][:size], scalar)
			}
		}
		if instr.Flags&ir.Volatile != 0 {
			if t.volatile = append(t.volatile, p); write {
				t.volatile = append(t.volatile, value...)
			}
		}
	}
}

// masked returns a load of the lanes that a mask selects, or a store if there is nothing to pass through.
func (t *translator) masked(instr *ir.Instr, typ *ir.Type, value, pointer, mask, passed []lane) func() {
	if len(instr.Args) != 3 || len(mask) != len(value) {
		panic(unsupported("a masked access with its alignment as an operand"))
	}
	at, stride := make([]lane, 1), uint64(t.layout.StoreSize(typ.Elem))
	var steps []func()
	for i := range value {
		steps = append(steps, t.transfer(&ir.Instr{Align: 1}, typ.Elem, value[i:i+1], at, passed == nil))
	}
	return func() {
		copy(value, passed)
		for i, step := range steps {
			if mask[i].poison {
				panic(abandoned)
			}
			if at[0] = pointer[0]; mask[i] == plain(1) {
				at[0].bits.Lo += uint64(i) * stride
				step()
			}
		}
	}
}

func (t *translator) bulk(name string, args [][]lane) func() {
	if args[3][0] != plain(0) {
		panic(unsupported("a volatile " + name))
	}
	var moved []cell
	return func() {
		to, from, length := args[0][0], args[1][0], args[2][0]
		size := length.bits.Lo
		if undefinedUnless(!length.poison && length.bits.Hi == 0); size == 0 {
			return
		}
		if name == "memset" {
			cells := t.access(to, size, 1, true)
			for i := range cells {
				encode(cells[i:i+1], from)
			}
			return
		}
		moved = append(moved[:0], t.access(from, size, 1, false)...)
		distance := max(to.bits.Lo, from.bits.Lo) - min(to.bits.Lo, from.bits.Lo)
		undefinedUnless(name == "memmove" || distance == 0 || distance >= size)
		cells := t.access(to, size, 1, true)
		for i, c := range moved {
			c.uses = cells[i].uses
			cells[i] = c
		}
	}
}

// address returns a getelementptr.
func (t *translator) address(instr *ir.Instr, out []lane, args [][]lane) func() {
	type term struct {
		index  []lane
		typ    scalarType
		stride uint64
	}
	var terms []term
	walked := &ir.Type{Kind: ir.ArrayType, Elem: instr.Elem}
	for i, index := range args[1:] {
		if walked.Kind == ir.StructType {
			field := int(index[0].bits.Lo)
			terms = append(terms, term{[]lane{plain(min(uint64(field), 1))}, scalarType{width: 64}, uint64(t.layout.FieldOffset(walked, field))})
			walked = walked.Fields[field]
			continue
		}
		walked = walked.Elem
		terms = append(terms, term{index, t.lanesOf(instr.Args[i+1].Type.Scalar())[0], uint64(t.layout.AllocSize(walked))})
	}
	inBounds, nusw, nuw := instr.Flags&ir.InBounds != 0, instr.Flags&(ir.InBounds|ir.NUSW) != 0, instr.Flags&ir.NUW != 0
	return func() {
		for i := range out {
			p := args[0][i%len(args[0])]
			var total int64
			moves, outside := false, !t.reaches(p, 0)
			for _, term := range terms {
				index := term.index[i%len(term.index)]
				n := term.typ.signed(index.bits.Lo)
				high, offset := bits.Mul64(uint64(n), term.stride)
				address, carry := bits.Add64(p.bits.Lo, offset, 0)
				wrapsSigned := overflows(n, int64(term.stride), 64) || (total+int64(offset) < total) != (int64(offset) < 0) || carry != offset>>63
				p.poison = p.poison || index.poison || nusw && wrapsSigned || nuw && (high != 0 || carry != 0)
				p.bits, total = softfloat.Bits{Lo: address}, total+int64(offset)
				moves, outside = moves || n != 0, outside || !t.reaches(p, 0)
			}
			if out[i] = p; p.poison || inBounds && moves && outside {
				out[i] = poisonLane
			}
		}
	}
}
