package reference

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// The attributes that a source may have. Only the function under test is held to those about
// memory, so its callees must keep theirs.
const (
	functionAttributes = "memory willreturn mustprogress nounwind nofree nosync norecurse strictfp denormal-fp-math denormal-fp-math-f32"
	valueAttributes    = "noundef nofpclass range nonnull align dereferenceable noalias readonly writeonly readnone initializes captures"
)

func (t *translator) knows(attrs ir.Attrs, names string) {
	for _, attr := range attrs {
		if t.isSource && !slices.Contains(strings.Fields(names), attr.Name) {
			panic(unsupported(attr.Name))
		}
	}
}

// constrain returns a copy of a parameter, an argument or a result, under its attributes.
func (t *translator) constrain(value []lane, typ *ir.Type, attrs ir.Attrs) []lane {
	if t.knows(attrs, valueAttributes); len(attrs) == 0 {
		return value
	}
	out, defined := make([]lane, len(value)), attrs.Has("noundef") || attrs.Has("dereferenceable")
	t.emit(func() {
		for i, x := range value {
			for j := range attrs {
				if !x.poison && t.breaks(&attrs[j], x, typ.Scalar()) {
					x = poisonLane
				}
			}
			undefinedUnless(!defined || !x.poison)
			out[i] = x
		}
	})
	return out
}

func (t *translator) breaks(attr *ir.Attr, x lane, typ *ir.Type) bool {
	switch attr.Name {
	case "nofpclass":
		return numberOf(typ, x.bits).class()&softfloat.Class(attr.Int) != 0
	case "range":
		low, mask := softfloat.BitsOf(attr.Lo), softfloat.Mask(typ.Bits)
		return !x.bits.Sub(low).And(mask).Less(softfloat.BitsOf(attr.Hi).Sub(low).And(mask))
	case "nonnull":
		return x.bits.IsZero()
	case "align":
		return x.bits.Lo%attr.Int != 0
	case "dereferenceable":
		return !t.reaches(x, attr.Int) || t.objects[x.object].freed
	}
	return false
}

// uses records how a byte has been accessed: three sets of pointer parameters, and whether it was written.
type uses struct {
	via, past, writtenVia uint8
	written               bool
}

type effects struct{ read, write bool }

// promises are what the function under test says of its accesses. Sets have a bit for each pointer parameter.
type promises struct {
	noalias, unwritten, unread, uncaptured uint8
	arguments, inaccessible, other         effects
	initializes                            []span
	willReturn, noUnwind, noReturn         bool
	pointers                               []int     // the lanes of the pointer parameters
	readable                               [8]uint64 // the dereferenceable bytes of each
}

// A span is a range of bytes from a pointer parameter.
type span struct {
	pointer   int
	low, high int64
}

func promisesOf(f *ir.Function) promises {
	all := effects{true, true}
	p := promises{arguments: all, inaccessible: all, other: all, willReturn: f.Attrs.Has("willreturn"), noUnwind: f.Attrs.Has("nounwind"), noReturn: f.Attrs.Has("noreturn")}
	if memory := f.Attrs.Get("memory"); memory != nil {
		p.arguments, p.inaccessible, p.other = effectsOn("argmem", memory.Text), effectsOn("inaccessiblemem", memory.Text), effectsOn("", memory.Text)
	}
	at := 0
	for _, param := range f.Params {
		if param.Type.Kind == ir.PointerType {
			p.addPointer(at, param.Attrs)
		}
		at += len(leaves(param.Type))
	}
	return p
}

func (p *promises) forbidsExit(unwinds bool) bool {
	return unwinds && p.noUnwind || !unwinds && p.willReturn
}

// effectsOn reads a text such as "read, argmem: readwrite".
func effectsOn(location, text string) (e effects) {
	for part := range strings.SplitSeq(text, ",") {
		if place, kind, placed := strings.Cut(part, ":"); !placed {
			e = effects{strings.Contains(part, "read"), strings.Contains(part, "write")}
		} else if strings.TrimSpace(place) == location {
			return effectsOn("", kind)
		}
	}
	return e
}

func (p *promises) addPointer(at int, attrs ir.Attrs) {
	if len(p.pointers) == 8 {
		panic(unsupported("many pointers"))
	}
	bit := uint8(1) << len(p.pointers)
	for _, attr := range attrs {
		switch attr.Name {
		case "noalias":
			p.noalias |= bit
		case "dereferenceable":
			p.readable[len(p.pointers)] = attr.Int
		case "readonly":
			p.unwritten |= bit
		case "writeonly":
			p.unread |= bit
		case "readnone":
			p.unwritten, p.unread = p.unwritten|bit, p.unread|bit
		case "captures":
			if attr.Text == "none" {
				p.uncaptured |= bit
			}
		case "initializes":
			numbers := strings.NewReader(strings.NewReplacer("(", " ", ")", " ", ",", " ").Replace(attr.Text))
			for s := (span{pointer: len(p.pointers)}); ; p.initializes = append(p.initializes, s) {
				if _, err := fmt.Fscan(numbers, &s.low, &s.high); err != nil {
					break
				}
			}
		}
	}
	p.pointers = append(p.pointers, at)
}

// enter marks each pointer argument as the base of what is derived from it. LLVM may read at any time what
// is dereferenceable, so to noalias the source has read it.
func (in *interpreter) enter() {
	for i, at := range in.promises.pointers {
		p := &in.main.arguments[at]
		if p.via = 1 << i; in.isSource && in.reaches(*p, in.promises.readable[i]) {
			o := &in.objects[p.object]
			for j := range in.promises.readable[i] {
				u := &o.cells[p.bits.Lo-o.address+j].uses
				u.via, u.past = u.via|p.via, u.past|^p.via
			}
		}
	}
}

// keepPromises judges an access to the caller's memory. It returns the bytes, or for a read what they read as.
func (in *interpreter) keepPromises(p lane, cells []cell, write bool) []cell {
	promised := &in.promises
	allowed := promised.other
	if p.via != 0 {
		allowed = promised.arguments
	} else if in.objects[p.object].hidden {
		allowed = promised.inaccessible
	}
	undefinedUnless(!write || allowed.write && p.via&promised.unwritten == 0)
	seen := cells
	for i := range cells {
		u := &cells[i].uses
		u.via, u.past, u.written = u.via|p.via, u.past|^p.via, u.written || write
		undefinedUnless(!u.written || u.via&u.past&promised.noalias == 0)
		if write {
			u.writtenVia |= p.via
		} else if forbidden := !allowed.read || p.via&promised.unread != 0; forbidden && !u.written || in.awaitsValue(p, i, *u) {
			// A forbidden read gives poison at least, and by some readings is undefined.
			in.doubtful, seen = in.doubtful || forbidden, slices.Clone(seen)
			seen[i] = cell{state: poisonByte}
		}
	}
	return seen
}

// awaitsValue reports whether a byte at a pointer has yet to be initialized through it.
func (in *interpreter) awaitsValue(p lane, index int, u uses) bool {
	return slices.ContainsFunc(in.promises.initializes, func(s span) bool {
		offset := int64(p.bits.Lo-in.main.arguments[in.promises.pointers[s.pointer]].bits.Lo) + int64(index)
		return (p.via&^u.writtenVia)>>s.pointer&1 != 0 && s.low <= offset && offset < s.high
	})
}

// leave does what the promises say of a return.
func (in *interpreter) leave() {
	undefinedUnless(!in.promises.noReturn)
	for _, s := range in.promises.initializes {
		p := in.main.arguments[in.promises.pointers[s.pointer]]
		if p.bits.Lo += uint64(s.low); !in.reaches(p, uint64(s.high-s.low)) {
			panic(abandoned)
		}
		o := &in.objects[p.object]
		cells := o.cells[p.bits.Lo-o.address:][:s.high-s.low]
		for i, c := range cells {
			if c.uses.writtenVia&p.via == 0 {
				cells[i].state, o.written = undefByte, true
			}
		}
	}
}
