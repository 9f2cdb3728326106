package ir

// Input past these limits is refused.
const (
	MaxFileSize   = 64 << 20 // bytes
	MaxNesting    = 256      // of types, constants and metadata
	MaxIntBits    = 1 << 16
	MaxLanes      = 1 << 16
	MaxTypeParts  = 1 << 20 // members of a type, with named structs written out and each array as one
	MaxTypeBytes  = 1 << 52 // so that sizes in bits fit an int with room for padding
	MaxAttributes = 256     // in one list
	// MaxItems bounds the memory that a file takes. Each type, constant and attribute that is read
	// counts as one item, and each instruction as two.
	MaxItems = 1 << 21
	// MaxWideBits bounds the sum of the widths of a file's integer constants above 64 bits.
	MaxWideBits = 1 << 30
)

// An extent is what a type amounts to once its named structs are written out.
type extent struct {
	depth, parts int
	bytes        float64 // roughly, and without overflow
	unsized      bool
	scalable     bool
}

// measure refuses a type that is recursive or too large to walk.
func (p *parser) measure(t *Type, pos Pos) extent { return p.measureAt(t, pos, 0) }

func (p *parser) measureAt(t *Type, pos Pos, level int) extent {
	switch t.Kind {
	case VoidType:
		return extent{parts: 1, unsized: true}
	case IntType, FloatType:
		return extent{parts: 1, bytes: float64((t.Bits + 7) / 8)}
	case PointerType:
		return extent{parts: 1, bytes: 8}
	case OtherType:
		return extent{parts: 1, bytes: float64((t.Bits + 7) / 8), unsized: t != amxType && !t.isTargetType() && !t.isByteType()}
	case VectorType:
		return extent{parts: 1, bytes: float64(t.Len) * p.measure(t.Elem, pos).bytes, scalable: t.Scalable}
	}
	e, known := p.extents[t]
	if level+e.depth > MaxNesting {
		p.failAt(pos, "type is recursive, or nested more than %d deep", MaxNesting)
	}
	if known {
		return e
	}
	e = extent{parts: 1, unsized: t.Kind == FuncType}
	add := func(member *Type, count int) {
		m := p.measureAt(member, pos, level+1)
		e.depth, e.parts, e.bytes = max(e.depth, m.depth+1), e.parts+m.parts, e.bytes+float64(count)*m.bytes
		e.unsized, e.scalable = e.unsized || m.unsized, e.scalable || m.scalable
	}
	if t.Elem != nil {
		add(t.Elem, t.Len)
	}
	for _, field := range t.Fields {
		add(field, 1)
	}
	if e.parts > MaxTypeParts || e.bytes > MaxTypeBytes {
		p.failAt(pos, "type has more than %d members or %d bytes", MaxTypeParts, MaxTypeBytes)
	}
	p.extents[t] = e
	return e
}

func (p *parser) spend(items int) {
	if p.items += items; p.items > MaxItems {
		p.fail("file has more than %d types, constants and instructions", MaxItems)
	}
}

// descend counts one level of nesting; the caller takes it off again.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting {
		p.fail("nested more than %d deep", MaxNesting)
	}
}
