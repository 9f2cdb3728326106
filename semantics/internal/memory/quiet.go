package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A QuietWrite is what a callee does through one pointer, as a function of the Inputs. It writes
// some of the bytes of a range, and may then free the object.
type QuietWrite struct {
	Callee string
	// Name tells this function apart from those of other callees and pointers.
	Name           string
	Inputs         []*smt.Term
	Operand        *ir.Value
	Pointer        val.Lane
	Writes, Frees  *smt.Term
	MaySynchronize bool
}

// greatestAlignment is the most that a callee is taken to need of a pointer.
const greatestAlignment = 4096

// WriteQuietly makes the write. Its bytes count from the pointer, so that another object can take
// the place of this one.
func (s *Site) WriteQuietly(w QuietWrite) {
	b, p := s.B, w.Pointer
	unknown := func(what string, sort smt.Sort, more ...*smt.Term) *smt.Term {
		return s.Unknown(w.Name+" "+what, sort, append(more, w.Inputs...)...)
	}
	s.Fault(b.And(w.Writes, p.Poison), fault.Poison, "the pointer")
	for align := 2; align <= greatestAlignment; align *= 2 {
		// The address of a local is no more aligned than it says, for all that the callee may assume.
		unaligned := b.Or(s.misaligned(p, align), s.ByObject(p.Object, func(o *Object) *smt.Term { return b.Truth(o.Kind == LocalObject && o.align < align) }, b.False))
		s.Fault(b.And(w.Writes, unknown(fmt.Sprint("needs ", align), smt.Bool), unaligned), fault.Misaligned)
	}
	// The range is never empty, and a sample's zeros make it one byte at the pointer.
	length := b.Add(b.ZExt(unknown("length", smt.BitVec(val.OffsetBits-2)), val.OffsetBits), s.bytes(1))
	first := p
	first.Term = b.Add(p.Term, unknown("start", p.Term.Sort))
	start := s.check(Access{Operand: w.Operand, Pointer: first, Bytes: length, align: 1, Mode: attr.Writes, When: w.Writes})
	if w.MaySynchronize {
		s.MustNotRepeat("one more call that may synchronize" + core.Detail + w.Callee)
		s.quietReleases += val.Btoi(s.Outlives(p.Object) != b.False)
	}
	before, origin := s.Memory, s.placeOf(p, 1)
	read := func(r *reading, at Place, t *ir.Type) val.Lane {
		return r.fromGranules(at, t, func(at Place) val.Lane {
			index := r.distance(origin, at).term(b, val.OffsetBits)
			x := r.Integer(unknown("byte", smt.BitVec(8), index))
			if !r.NoPoisonInputs {
				x.Poison = unknown("poison", smt.Bool, index)
			}
			if r.provenance {
				x.BasedOn = b.ZExt(unknown("object", smt.BitVec(r.UnknownReach()), index), val.ObjectBits)
			}
			kept := unknown("keeps", smt.Bool, index)
			r.show(core.Setting{Kind: core.MemoryAfterCall, When: b.Not(kept), Callee: w.Callee, Position: b.Int(0, PositionBits)}, at, x)
			return r.Choose(kept, r.lane(before, at, x.Type), x)
		})
	}
	s.fill(w.Operand.Ref(), start, length, w.Writes, &contents{read, func(r *reading) *smt.Term { return r.digest(w.Name, w.Inputs...) }})
	if w.Frees != b.False {
		s.Fault(b.And(w.Frees, s.isKind(p.Object, LocalObject, GlobalObject)), fault.Trespass, w.Callee, "frees a variable")
		freed := core.Part[quietlyFreed](&s.RunParts)
		*freed = append(*freed, Escape{p.Object, b.And(s.Reached, w.Frees)})
	}
}

// quietlyFreed lists the objects that calls which are no events have freed.
type quietlyFreed []Escape

// MustNotRepeat notes a call that is no event, but that a target must not make more often. Each loop round it adds one.
func (s *Site) MustNotRepeat(what string) {
	s.unrepeatable = append(s.unrepeatable, slices.Repeat([]string{what}, 1+len(s.loopsRound(s.Fn, s.Current.In)))...)
}

// keepQuietCallsFew distrusts such a call that is repeated.
func (c *Comparison) keepQuietCallsFew() {
	left := map[string]int{}
	for _, what := range c.Source.unrepeatable {
		left[what]++
	}
	for _, what := range c.Target.unrepeatable {
		left[what]--
		c.Distrust(c.B.Truth(left[what] < 0), what)
	}
}
