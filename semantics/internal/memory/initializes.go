package memory

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A shadow follows one range of the attribute initializes. Its region has a flag for each byte that
// has been written through the parameter.
type shadow struct {
	key   int64
	param int
	start Place
	size  int
	name  string
	// promise tells it apart from the others, alike on both sides.
	promise string
}

const maxShadowBytes = 4096

func initializedRanges(a ir.Attr) (ranges [][2]int) {
	for bound := range slices.Chunk(strings.FieldsFunc(a.Text, func(c rune) bool { return strings.ContainsRune("(), ", c) }), 2) {
		low, lowErr := strconv.ParseInt(bound[0], 10, 31)
		high, highErr := strconv.ParseInt(bound[len(bound)-1], 10, 31)
		if lowErr != nil || highErr != nil || high <= low {
			unsupported.Raise("attribute %s", a)
		}
		ranges = append(ranges, [2]int{int(low), int(high)})
	}
	return ranges
}

func (s *Site) openShadows(i int, p val.Lane, a ir.Attr) {
	frame := activationOf(s.Frame)
	for _, r := range initializedRanges(a) {
		if r[1]-r[0] > maxShadowBytes {
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), false)
			continue
		}
		if s.Call != nil && onlyCallHas(s.Frame, []string{a.Name}) {
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), false)
		}
		s.shadowCount++
		sh := shadow{1<<val.ObjectBits + s.shadowCount, i, s.placeOf(p, s.granule).plus(int64(r[0])), r[1] - r[0], s.Fn.Params[i].Ref(), fmt.Sprint(core.Detail, functionName(s.Frame), i, r, frame.maySwapPointers)}
		frame.shadows, s.Memory = append(frame.shadows, sh), s.Memory.put(sh.key, region{flags: s.B.Int(0, sh.size)})
	}
}

// eachShadow visits the shadows with unwritten bytes that an operand may be based on.
func (s *Site) eachShadow(operand *ir.Value, visit func(sh shadow, flags *smt.Term, sure bool)) {
	if s.shadowCount == 0 {
		return
	}
	s.eachFrame(operand, func(f *core.Frame, r roots) {
		for _, sh := range activationOf(f).shadows {
			if flags := s.Memory.get(sh.key).flags; flags != nil && !flags.IsOnes() && slices.Contains(r.params, sh.param) {
				visit(sh, flags, r.count() == 1)
			}
		}
	})
}

// flagsOf returns the flags of a shadow that some bytes cover. A nil length stands for any.
func (s *Site) flagsOf(sh shadow, at Place, length *smt.Term) *smt.Term {
	b := s.B
	if length == nil {
		return b.Int(-1, sh.size)
	}
	d := s.distance(sh.start, at)
	if n, ok := smallSize(length); ok && len(d.parts) == 0 && max(d.constant, -d.constant) < 1<<31 {
		low, high := uint(min(max(d.constant, 0), int64(sh.size))), uint(min(max(d.constant+n, 0), int64(sh.size)))
		one := big.NewInt(1)
		return b.BigInt(new(big.Int).Sub(new(big.Int).Lsh(one, high), new(big.Int).Lsh(one, low)), sh.size)
	}
	flags := make([]*smt.Term, sh.size)
	for i := range flags {
		flags[sh.size-1-i] = b.ULess(s.distance(at, sh.start.plus(int64(i))).term(b, val.OffsetBits), length)
	}
	return b.Concat(flags...)
}

// uninitialized holds where some bytes have yet to be written through the parameter that promises to.
func (s *Site) uninitialized(operand *ir.Value, at Place, length *smt.Term) *smt.Term {
	b, some := s.B, s.B.False
	s.eachShadow(operand, func(sh shadow, flags *smt.Term, sure bool) {
		missing := b.Not(b.IsZero(b.And(s.flagsOf(sh, at, length), b.Not(flags))))
		if !sure {
			missing = b.And(missing, s.Unmodelled("whether an access is based on an argument with initializes"+sh.promise))
		}
		some = b.Or(some, missing)
	})
	return some
}

// keepInitializes notes a write in the shadows. A load has asked them itself; of what a copy or a callee
// makes of the poison that it reads, nothing is known.
func (s *Site) keepInitializes(a Access, at Place) {
	b := s.B
	if s.shadowCount == 0 {
		return
	}
	if a.Bytes == nil {
		// A callee may promise the same.
		attrs := s.In.Call.AttrsOfArg(slices.Index(s.In.Args, a.Operand))
		if promise := attrs.Get("initializes"); promise != nil {
			for _, r := range initializedRanges(*promise) {
				s.noteWritten(a.Operand, at.plus(int64(r[0])), s.bytes(int64(r[1]-r[0])), b.True)
			}
		}
	}
	switch {
	case a.Mode == attr.Reads && s.In.Op == "load":
	case a.Mode == attr.Reads || a.Bytes == nil:
		s.eachShadow(a.Operand, func(sh shadow, flags *smt.Term, _ bool) {
			unwritten := b.Not(b.IsZero(b.And(s.flagsOf(sh, at, a.Bytes), b.Not(flags))))
			s.undefined(b.And(a.When, unwritten, s.Unmodelled("attribute initializes"+sh.promise)), fault.BrokenAttribute, "initializes")
			if a.Mode == attr.Writes {
				s.letCalleeInitialize(sh, a.When)
			}
		})
	case s.Has(ir.Volatile) || s.In.Ordering != "":
		s.undefined(b.And(a.When, s.uninitialized(a.Operand, at, a.Bytes)), fault.BrokenAttribute, "initializes")
	default:
		s.noteWritten(a.Operand, at, a.Bytes, a.When)
	}
}

// letCalleeInitialize lets unknown code that writes through the parameter, where when holds, write the range.
func (s *Site) letCalleeInitialize(sh shadow, when *smt.Term) {
	b, does := s.B, s.Unmodelled("whether a callee writes the bytes of attribute initializes"+sh.promise, s.Position)
	s.Memory = s.Memory.put(sh.key, region{flags: b.Ite(b.And(when, does), b.Int(-1, sh.size), s.Memory.get(sh.key).flags)})
}

func (s *Site) noteWritten(operand *ir.Value, at Place, length, when *smt.Term) {
	b := s.B
	s.eachShadow(operand, func(sh shadow, flags *smt.Term, sure bool) {
		when := when
		if !sure {
			when = b.And(when, b.Not(s.Unmodelled("whether a write is based on an argument with initializes"+sh.promise)))
		}
		s.Memory = s.Memory.put(sh.key, region{flags: b.Ite(when, b.Not(b.And(b.Not(flags), b.Not(s.flagsOf(sh, at, length)))), flags)})
	})
}

// closeShadow makes undef of the bytes that a returning function has not written.
func (s *Site) closeShadow(sh shadow) {
	b, flags := s.B, s.Memory.get(sh.key).flags
	if s.Memory = s.Memory.remove(sh.key); flags == nil || flags.IsOnes() || s.Reached == b.False {
		return
	}
	if sh.size%s.granule != 0 || sh.start.align%s.granule != 0 {
		s.undefined(b.And(b.Not(b.IsZero(b.Not(flags))), s.Unmodelled("attribute initializes"+sh.promise)), fault.BrokenAttribute, "initializes")
		return
	}
	// No access vouches for the alignment of these bytes.
	pointer := s.Values[s.Fn.Params[sh.param].ID][0]
	s.undefined(b.And(b.Not(b.IsZero(b.Not(flags))), s.misaligned(pointer, s.granule), s.Unmodelled("attribute initializes"+sh.promise)), fault.BrokenAttribute, "initializes")
	for i := 0; i < sh.size; i += s.granule {
		s.fill(sh.name, sh.start.plus(int64(i)), s.bytes(int64(s.granule)), b.Not(b.IsZero(b.Not(b.Extract(flags, i, s.granule)))), nothingWritten())
	}
}
