package reference

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// A stage is what the programs share: their parameters, their globals, and the kind of data that they work on.
type stage struct {
	*world
	params  []*ir.Type
	globals []*ir.Global
	element *ir.Type // of the caller's arrays
	layout  *ir.Layout
	spent   int // steps, in all runs
	scratch situation
}

// The objects begin with none, for null, and then the caller's arrays. The globals follow.
const (
	arrays      = 2
	arrayLength = 64
	firstGlobal = 1 + arrays
)

func newStage(src *ir.Function, config Config) *stage {
	s := &stage{world: &world{Config: config, payloadBits: 64}, element: ir.FloatOf(ir.Float), layout: src.Module.Layout}
	s.params = leaves(&ir.Type{Kind: ir.StructType, Fields: src.Signature().Fields})
	if at := slices.IndexFunc(s.params, func(t *ir.Type) bool { return t.Kind == ir.FloatType }); at >= 0 {
		s.element = s.params[at]
	}
	return s
}

// global returns the object of a global. Of its declarations, the first gives the contents and the strictest the alignment.
func (s *stage) global(g *ir.Global) int16 {
	at := slices.IndexFunc(s.globals, func(known *ir.Global) bool { return known.Name == g.Name })
	if at < 0 {
		first := *g
		at, s.globals = len(s.globals), append(s.globals, &first)
	}
	known := s.globals[at]
	if g.Linkage != "" && !g.Constant || g.Constant != known.Constant || !g.Type.Equal(known.Type) || s.layout.AllocSize(g.Type) > 1<<12 ||
		g.Constant && (g.Init == nil || known.Init == nil || g.Init.String() != known.Init.String()) || g.Init != nil && g.Constant && !isData(g.Init) {
		panic(unsupported("the global @" + g.Name))
	}
	known.Align = max(known.Align, g.Align, s.layout.Align(g.Type))
	return int16(firstGlobal + at)
}

// isData reports whether a constant is zero, a number or an array of such.
func isData(v *ir.Value) bool {
	return v.Kind == ir.Zero || v.Kind == ir.Scalar ||
		v.Kind == ir.Aggregate && v.Type.Kind == ir.ArrayType && !slices.ContainsFunc(v.Elems, func(elem *ir.Value) bool { return !isData(elem) })
}

// A situation is all that a call of the programs depends on.
type situation struct {
	arguments []lane
	objects   []object
	rounding  softfloat.Mode
	unwinds   bool // a callee that does not return does so by an exception
}

// A sampler draws the values of one situation.
type sampler struct {
	*stage
	*rand.Rand
	// One value in so many is special, or poison.
	special, poison int
	fractions       bool
}

func (s *stage) randomSituation(r *rand.Rand, hints Input) *situation {
	const never = 1 << 30
	m := sampler{s, r, [...]int{never, never, 30, 6, 2}[r.IntN(5)], [...]int{never, never, never, never, 40, 8}[r.IntN(6)], r.IntN(2) == 0}
	if s.OnlyExact {
		m.special, m.fractions = never, false
	}
	if s.NoPoisonInputs {
		m.poison = never
	}
	s.extra.value, s.inputMode.value, s.outputMode.value = r.Uint64N(4), r.Uint64N(3), r.Uint64N(3)
	drawn := &s.scratch
	drawn.rounding = softfloat.Mode(r.IntN(2) * r.IntN(len(roundingNames)))
	drawn.unwinds = r.IntN(2) == 0
	drawn.objects = slices.Grow(drawn.objects[:0], firstGlobal+len(s.globals))[:firstGlobal+len(s.globals)]
	array := &ir.Global{Type: &ir.Type{Kind: ir.ArrayType, Len: arrayLength, Elem: s.element}, Align: 64}
	for id := 1; id < len(drawn.objects); id++ {
		g := array
		if id >= firstGlobal {
			g = s.globals[id-firstGlobal]
		}
		drawn.objects[id] = m.object(id, g, drawn.objects[id].cells)
	}
	drawn.arguments = drawn.arguments[:0]
	for i, t := range s.params {
		x := m.scalar(t)
		switch {
		case t.Kind == ir.PointerType && !x.poison:
			x = m.pointer(drawn)
		case i < len(hints) && t.Kind != ir.PointerType && t.Bits <= 64 && (!hints[i].Poison || !s.NoPoisonInputs):
			x = lane{bits: soft(hints[i].Bits), poison: hints[i].Poison}
		}
		drawn.arguments = append(drawn.arguments, x)
	}
	return drawn
}

// object draws the contents of a global, unless it is a constant or the library's own.
func (m sampler) object(id int, g *ir.Global, spare []cell) object {
	o := object{address: uint64(id*spacing + g.Align), readOnly: g.Constant, constant: g.Constant, hidden: strings.HasPrefix(g.Name, "library.")}
	o.cells = append(spare[:0], make([]cell, m.layout.AllocSize(g.Type))...)
	if g.Constant || o.hidden && g.Init != nil {
		m.initialize(o.cells, g.Init)
		return o
	}
	scalar := g.Type
	for scalar.Elem != nil {
		scalar = scalar.Elem
	}
	size, stride := m.layout.StoreSize(scalar), m.layout.AllocSize(scalar)
	for at := 0; at < len(o.cells) && scalar.Kind != ir.StructType; at += stride {
		x := m.scalar(scalar)
		if encode(o.cells[at:at+size], lane{bits: x.bits}); x.poison && !o.hidden {
			o.cells[at+m.IntN(size)] = cell{state: poisonByte}
		}
	}
	return o
}

func (m sampler) initialize(cells []cell, v *ir.Value) {
	if v.Kind == ir.Scalar {
		encode(cells[:m.layout.StoreSize(v.Type)], lane{bits: softfloat.BitsOf(v.Bits)})
	}
	for i, elem := range v.Elems {
		m.initialize(cells[m.layout.FieldOffset(v.Type, i):], elem)
	}
}

// pointer returns null, or a pointer that often lies near another one.
func (m sampler) pointer(s *situation) lane {
	id, element := 1+m.IntN(arrays), 4+m.IntN(2)*m.IntN(6)
	switch pick := m.IntN(16); {
	case pick == 0:
		return lane{}
	case pick < 3 && len(m.globals) > 0:
		if global := firstGlobal + m.IntN(len(m.globals)); !s.objects[global].hidden {
			id, element = global, m.IntN(3)
		}
	case pick < 9:
		id = 1 + len(s.arguments)%arrays
	}
	address := s.objects[id].address + uint64(element*m.layout.AllocSize(m.element))
	if m.IntN(24) == 0 {
		address += 1 << m.IntN(3)
	}
	if m.IntN(24) == 0 {
		id = 1 + m.IntN(arrays) // it may have strayed from another object
	}
	return lane{bits: soft(address), provenance: provenance{object: int16(id)}}
}

// scalar returns a count, a small number, or now and then something special. A pointer is null.
func (m sampler) scalar(t *ir.Type) lane {
	special := m.IntN(m.special) == 0
	switch {
	case m.IntN(m.poison) == 0 && m.poison < 1<<10:
		return poisonLane
	case t.Kind == ir.PointerType:
		return lane{}
	case t.Kind == ir.IntType:
		n := m.Uint64N([...]uint64{4, 10, 20, 44}[m.IntN(4)])
		if special {
			n = scalarType{width: min(t.Bits, 64)}.sample(m.Rand)
		} else if len(m.constants) > 0 && m.IntN(5) == 0 {
			n = m.constants[m.IntN(len(m.constants))] + m.Uint64N(4) - 1
		}
		return lane{bits: soft(n).And(softfloat.Mask(t.Bits))}
	}
	f := formatOf(t)
	if special && t.Bits <= 64 {
		return plain(scalarType{width: t.Bits, float: true, format: f}.sample(m.Rand))
	}
	if special && isX87(t) {
		exponent := [...]uint64{0, 0, 1, 0x3fff, 0x7ffe, 0x7fff, 0x7fff}[m.IntN(7)]
		integer := min(exponent, 1) ^ truth(m.IntN(4) == 0 && !m.UsualEncodings)
		return lane{bits: softfloat.Bits{Hi: m.Uint64N(2)<<15 | exponent, Lo: scalarType{width: 63}.sample(m.Rand) | integer<<63}}
	}
	// The number lies between 1/2 and 8, and has few digits or all.
	digits := softfloat.Bits{Hi: m.Uint64(), Lo: m.Uint64()}.Shr(129 - f.Prec)
	if !m.fractions {
		digits = digits.Shr(f.Prec - 3).Shl(f.Prec - 3)
	}
	head := m.IntN(2)<<f.Exp | (f.Bias() + m.IntN(4) - 1)
	return laneOf(t, soft(uint64(head)).Shl(f.Prec-1).Or(digits))
}

// tighten leaves the caller's arrays no more bytes, and no more rights, than a run has used.
func (s *situation) tighten(used []object) {
	for id := 1; id <= arrays; id++ {
		o, low, high := &s.objects[id], used[id].low, used[id].high
		for _, p := range s.arguments {
			if int(p.object) == id && p.bits.Lo-o.address <= uint64(len(o.cells)) {
				low, high = min(low, int(p.bits.Lo-o.address)), max(high, int(p.bits.Lo-o.address))
			}
		}
		low = min(low, high)
		o.address, o.cells, o.readOnly = o.address+uint64(low), o.cells[:copy(o.cells, o.cells[low:high])], !used[id].written
	}
}

func (s *situation) String() string {
	var words []string
	for _, x := range s.arguments {
		switch o := s.objects[x.object]; {
		case x.poison:
			words = append(words, "poison")
		case x.object != 0:
			words = append(words, fmt.Sprintf("byte %d of object %d (%d bytes at %#x)", x.bits.Lo-o.address, x.object, len(o.cells), o.address))
		default:
			words = append(words, fmt.Sprintf("%#x", x.bits.Big()))
		}
	}
	return strings.Join(words, ", ")
}
