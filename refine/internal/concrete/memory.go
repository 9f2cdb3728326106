package concrete

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// period is the number of bytes after which the memory on entry repeats. It is no power of two, so that
// an access to a wrong place is unlikely to read the right value.
const period = 1000

// An entry is the memory at the start of two long runs. The first load of a place decides what it holds.
type entry struct {
	world    *semantics.World
	patterns map[uint64]*pattern // by object
	// cells lists the places that loads have decided.
	cells []address
}

type pattern struct {
	bytes   [period]byte
	decided [period]bool
	// pages counts those of the object up to the last that a run accesses.
	pages uint64
}

// An address is the place of a value.
type address struct {
	object, offset uint64
	t              *ir.Type
}

func (e *entry) patternOf(object uint64) *pattern {
	if e.patterns[object] == nil {
		e.patterns[object] = &pattern{}
	}
	return e.patterns[object]
}

// read returns the bits at an address, whose object has that pattern.
func (e *entry) read(p *pattern, at address) (bits uint64) {
	start := at.offset % period
	var drawn *big.Int
	for i := range uint64(at.t.Bits / 8) {
		j := start + i
		if j >= period {
			j -= period
		}
		if !p.decided[j] {
			if drawn == nil {
				drawn = e.world.Scalar(at.t, e.world.Sample.Noise(at.object, start))
				e.cells = append(e.cells, address{at.object, start, at.t})
			}
			p.bytes[j], p.decided[j] = byte(drawn.Uint64()>>(8*i)), true
		}
		bits |= uint64(p.bytes[j]) << (8 * i)
	}
	return bits
}

// The states of a byte. A vague one depends on a choice, as each of a NaN does.
const (
	written = 1 << iota
	poisoned
	vague
)

const pageSize = 4096

type page struct {
	bytes, states [pageSize]byte
	// t is the type of some store.
	t *ir.Type
}

// A memory is what one long run has written, by object and number of the page.
type memory struct {
	*entry
	pages map[[2]uint64]*page
}

// A cursor keeps what one access has last looked up.
type cursor struct {
	key     [2]uint64
	page    *page
	pattern *pattern
	pages   int
}

func (m *memory) seek(c *cursor, object, offset uint64) *page {
	if key := [2]uint64{object, offset / pageSize}; c.pattern == nil || c.key != key || c.page == nil && c.pages != len(m.pages) {
		*c = cursor{key, m.pages[key], m.patternOf(object), len(m.pages)}
		c.pattern.pages = max(c.pattern.pages, key[1]+1)
	}
	return c.page
}

// load returns a value, and the states that any of its bytes has.
func (m *memory) load(c *cursor, at address) (bits uint64, states byte) {
	if m.seek(c, at.object, at.offset) == nil && at.offset%pageSize+8 <= pageSize {
		return m.read(c.pattern, at), 0
	}
	var kept uint64
	for i := range uint64(at.t.Bits / 8) {
		j := (at.offset + i) % pageSize
		if i == 0 || j == 0 {
			m.seek(c, at.object, at.offset+i)
		}
		if c.page == nil || c.page.states[j] == 0 {
			kept |= 0xff << (8 * i)
		} else {
			bits, states = bits|uint64(c.page.bytes[j])<<(8*i), states|c.page.states[j]
		}
	}
	if kept != 0 {
		bits |= m.read(c.pattern, at) & kept
	}
	return bits, states
}

func (m *memory) store(c *cursor, at address, bits uint64, state byte) {
	if j := at.offset % pageSize; m.seek(c, at.object, at.offset) != nil && j+8 <= pageSize {
		const eachByte = 0x0101010101010101
		put(c.page.bytes[j:], bits, at.t)
		put(c.page.states[j:], eachByte*uint64(state), at.t)
		return
	}
	for i := range uint64(at.t.Bits / 8) {
		j := (at.offset + i) % pageSize
		if i == 0 || j == 0 {
			if m.seek(c, at.object, at.offset+i) == nil {
				c.page = &page{}
				m.pages[c.key] = c.page
			}
			c.page.t = at.t
		}
		c.page.bytes[j], c.page.states[j] = byte(bits>>(8*i)), state
	}
}

// put writes as many of the low bits as t has, to a place with room for a word.
func put(to []byte, bits uint64, t *ir.Type) {
	kept := ^uint64(0) << t.Bits
	binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&kept|bits&^kept)
}

// firstMismatch returns the first value in which the target's memory surely does not refine the source's.
// Without one, unsure is set if choices decide whether it does.
func firstMismatch(source, target *memory) (_ address, found, unsure bool) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(source.pages)), maps.Keys(target.pages))
	slices.SortFunc(keys, func(x, y [2]uint64) int { return slices.Compare(x[:], y[:]) })
	var from, to cursor
	for _, key := range slices.Compact(keys) {
		p, q := cmp.Or(source.pages[key], &page{}), cmp.Or(target.pages[key], &page{})
		if p.bytes == q.bytes && p.states == q.states {
			continue
		}
		t := cmp.Or(p.t, q.t)
		for i := range uint64(pageSize) {
			if p.bytes[i] == q.bytes[i] && p.states[i] == q.states[i] {
				continue
			}
			at := address{key[0], key[1]*pageSize + i - i%uint64(t.Bits/8), t}
			x, allowed := source.load(&from, at)
			y, given := target.load(&to, at)
			differs := allowed&poisoned == 0 && (x != y || given&poisoned != 0)
			if differs && (allowed|given)&vague == 0 {
				return at, true, false
			}
			unsure = unsure || differs
		}
	}
	return address{}, false, unsure
}
