package ir

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Layout is a module's data layout. The zero Layout holds LLVM's defaults.
// Sizes of scalable vectors are those for vscale 1.
type Layout struct {
	Written   bool   // false when the file has none
	Text      string // as written
	BigEndian bool
	// NonIntegral lists the address spaces whose pointers have no stable integer value.
	NonIntegral []int

	specs                                  []layoutSpec // later ones win
	programSpace, allocaSpace, globalSpace int
}

// A layoutSpec is one component such as "i64:32:64". Alignments are in bytes.
type layoutSpec struct {
	letter          byte
	key             int // the width, or a pointer's address space
	abi, pref       int
	size, indexBits int // of a pointer
}

var defaultSpecs = []layoutSpec{
	{letter: 'i', key: 1, abi: 1, pref: 1}, {letter: 'i', key: 8, abi: 1, pref: 1},
	{letter: 'i', key: 16, abi: 2, pref: 2}, {letter: 'i', key: 32, abi: 4, pref: 4},
	{letter: 'i', key: 64, abi: 4, pref: 8}, {letter: 'a', abi: 1, pref: 8},
	{letter: 'p', abi: 8, pref: 8, size: 64, indexBits: 64},
}

// ParseLayout reads the text of a "target datalayout".
func ParseLayout(text string) (*Layout, error) {
	l := &Layout{Written: text != "", Text: text, specs: slices.Clone(defaultSpecs)}
	if text == "" {
		return l, nil
	}
	for part := range strings.SplitSeq(text, "-") {
		if part == "" || !l.add(part) {
			return nil, fmt.Errorf("malformed data layout component %q", part)
		}
	}
	return l, nil
}

func (l *Layout) add(part string) (ok bool) {
	letter, rest := part[0], part[1:]
	switch letter {
	case 'e', 'E':
		l.BigEndian = letter == 'E'
		return rest == ""
	case 'm':
		return len(rest) == 2 && rest[0] == ':' && strings.Contains("elomxwa", rest[1:])
	case 's':
		return true
	case 'F':
		return len(rest) > 1 && (rest[0] == 'i' || rest[0] == 'n') && isNumber(rest[1:])
	}
	nonIntegral := strings.HasPrefix(part, "ni:")
	if nonIntegral {
		rest = part[3:]
	} else if letter == 'p' {
		plain := strings.TrimLeft(rest, "ue") // unstable pointers, and those with external state
		nonIntegral, rest = plain != rest, plain
	}
	if (letter == 'p' || letter == 'a') && strings.HasPrefix(rest, ":") {
		rest = "0" + rest
	}
	var n []int
	for field := range strings.SplitSeq(rest, ":") {
		x, err := strconv.ParseUint(field, 10, 24)
		if err != nil {
			return false
		}
		n = append(n, int(x))
	}
	switch letter {
	case 'n':
		if nonIntegral {
			l.NonIntegral = append(l.NonIntegral, n...)
		}
		return !slices.Contains(n, 0)
	case 'S':
	case 'P':
		l.programSpace = n[0]
	case 'A':
		l.allocaSpace = n[0]
	case 'G':
		l.globalSpace = n[0]
	case 'p', 'i', 'f', 'v', 'a':
		if nonIntegral {
			l.NonIntegral = append(l.NonIntegral, n[0])
		}
		return l.addAlignment(letter, n[0], n[1:])
	default:
		return false
	}
	return len(n) == 1
}

func (l *Layout) addAlignment(letter byte, key int, n []int) (ok bool) {
	spec := layoutSpec{letter: letter, key: key}
	if letter == 'p' && len(n) > 0 {
		spec.size, spec.indexBits, n = n[0], n[0], n[1:]
		if len(n) == 3 {
			spec.indexBits, n = n[2], n[:2]
		}
		if spec.indexBits == 0 || spec.indexBits > spec.size {
			return false
		}
	}
	if len(n) == 0 || len(n) > 2 {
		return false
	}
	abi, pref := n[0], n[len(n)-1]
	if letter == 'a' {
		abi, pref = max(abi, 8), max(pref, 8)
	}
	spec.abi, spec.pref = abi/8, pref/8
	l.specs = slices.DeleteFunc(l.specs, func(s layoutSpec) bool { return s.letter == letter && s.key == key })
	l.specs = append(l.specs, spec)
	return abi >= 8 && pref >= abi && abi&(abi-1) == 0 && pref&(pref-1) == 0 && len(l.specs) <= maxLayoutSpecs
}

// maxLayoutSpecs keeps the linear searches of a layout short.
const maxLayoutSpecs = 256

func (l *Layout) allSpecs() []layoutSpec {
	if l.specs == nil {
		return defaultSpecs
	}
	return l.specs
}

func (l *Layout) find(letter byte, key int) (layoutSpec, bool) {
	for _, s := range l.allSpecs() {
		if s.letter == letter && s.key == key {
			return s, true
		}
	}
	return layoutSpec{}, false
}

func (l *Layout) pointer(addrSpace int) layoutSpec {
	s, ok := l.find('p', addrSpace)
	if !ok {
		s, _ = l.find('p', 0)
	}
	return s
}

// integer returns the narrowest specified integer that is wide enough, or else the widest.
func (l *Layout) integer(width int) (best layoutSpec) {
	for _, s := range l.allSpecs() {
		if s.letter == 'i' && (best.key < width && s.key > best.key || s.key >= width && s.key < best.key) {
			best = s
		}
	}
	return best
}

// PointerBits returns the size of a pointer in that address space.
func (l *Layout) PointerBits(addrSpace int) int { return l.pointer(addrSpace).size }

// IndexBits returns the width of address arithmetic in that address space.
func (l *Layout) IndexBits(addrSpace int) int { return l.pointer(addrSpace).indexBits }

// SizeInBits returns the bits that hold a value of the type; 0 for a type without a size.
func (l *Layout) SizeInBits(t *Type) int {
	switch t.Kind {
	case IntType, FloatType, OtherType:
		return t.Bits
	case PointerType:
		return l.PointerBits(t.AddrSpace)
	case VectorType:
		return t.Len * l.SizeInBits(t.Elem)
	case ArrayType:
		return t.Len * l.AllocSize(t.Elem) * 8
	case StructType:
		return alignUp(l.FieldOffset(t, len(t.Fields)), l.fieldsAlign(t)) * 8
	}
	return 0
}

// StoreSize returns the bytes that a store of the type may overwrite.
func (l *Layout) StoreSize(t *Type) int { return (l.SizeInBits(t) + 7) / 8 }

// AllocSize returns the bytes from one array element of the type to the next.
func (l *Layout) AllocSize(t *Type) int { return alignUp(l.StoreSize(t), l.Align(t)) }

// Align returns the type's ABI alignment in bytes.
func (l *Layout) Align(t *Type) int { return l.alignment(t).abi }

// PrefAlign returns the type's preferred alignment in bytes.
func (l *Layout) PrefAlign(t *Type) int { return l.alignment(t).pref }

func (l *Layout) alignment(t *Type) layoutSpec {
	if t.isByteType() {
		return l.integer(t.Bits)
	}
	switch t.Kind {
	case IntType:
		return l.integer(t.Bits)
	case PointerType:
		return l.pointer(t.AddrSpace)
	case ArrayType:
		return l.alignment(t.Elem)
	case StructType:
		s, _ := l.find('a', 0)
		fields := l.fieldsAlign(t)
		if t.Packed {
			s.abi = 1
		}
		return layoutSpec{abi: max(s.abi, fields), pref: max(s.pref, fields)}
	case FloatType, VectorType:
		letter := byte('f')
		if t.Kind == VectorType {
			letter = 'v'
		}
		if s, ok := l.find(letter, l.SizeInBits(t)); ok {
			return s
		}
		natural := 1 << bits.Len(uint(l.StoreSize(t)-1))
		return layoutSpec{abi: natural, pref: natural}
	}
	return layoutSpec{abi: 1, pref: 1}
}

func (l *Layout) fieldsAlign(t *Type) int {
	align := 1
	if !t.Packed {
		for _, field := range t.Fields {
			align = max(align, l.Align(field))
		}
	}
	return align
}

// FieldOffset returns the byte offset of a struct's field i, or of an array's element i.
func (l *Layout) FieldOffset(t *Type, i int) int {
	if t.Kind != StructType {
		return i * l.AllocSize(t.Elem)
	}
	offset := 0
	for j, field := range t.Fields {
		if !t.Packed {
			offset = alignUp(offset, l.Align(field))
		}
		if j == i {
			break
		}
		offset += l.AllocSize(field)
	}
	return offset
}

func alignUp(n, align int) int { return (n + align - 1) / align * align }
