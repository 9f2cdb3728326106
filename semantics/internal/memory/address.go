package memory

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file says where objects lie, and how large they are.

// typicalSize and typicalBase are what a search for a counterexample tries first.
func typicalSize([]smt.Value) smt.Value { return smt.Uint(1 << 15) }

func typicalBase(width int) func([]smt.Value) smt.Value {
	return func(id []smt.Value) smt.Value { return smt.Int(int64(id[0].Lo)<<16, width) }
}

func (w *Objects) unknownSize(id *smt.Term) *smt.Term {
	return w.B.ZExt(w.Apply(smt.Function{Name: "size", Result: smt.BitVec(val.OffsetBits - 1), Guess: w.sizeGuess()}, id), val.OffsetBits)
}

// NullIsValid reports whether an object may lie at address zero.
func NullIsValid(f *ir.Function, t *ir.Type) bool {
	return t.AddrSpace != 0 || f.Attrs.Has("null_pointer_is_valid")
}

func (w *Objects) state(fact *smt.Term) {
	if !w.stated[fact] {
		w.stated[fact] = true
		w.Given(fact)
	}
}

// objectSize returns the bytes in a pointer's object.
func (r *Run) objectSize(p val.Lane) *smt.Term {
	b, width := r.B, p.Term.Width()
	var size *smt.Term
	if o := r.objectOf(p.Object); o != nil && o.size != nil {
		size = o.size
	} else {
		size = r.ByObject(p.Object, func(o *Object) *smt.Term { return o.size }, r.unknownSize(p.Object))
	}
	if greatest := r.bytes(greatestSize(width)); r.castsSpaces && width < val.OffsetBits {
		// The run may not come to the cast, so that says nothing of the object in a wider space.
		size = b.Ite(b.ULessEq(size, greatest), size, greatest)
	} else {
		r.state(b.ULessEq(size, greatest))
	}
	if NullIsValid(r.run.Function, p.Type) {
		return size
	}
	return b.Ite(r.SameObject(p.Object, r.ObjectID(0)), r.bytes(0), size)
}

// greatestSize returns that of an object whose pointers have that width.
func greatestSize(width int) int64 { return 1<<(width-1) - 1 }

// within holds where the bytes from a pointer on lie in its object, dead or alive. That of a function may start before it.
func (r *Run) within(p val.Lane, bytes *smt.Term) *smt.Term {
	b, inside := r.B, r.withinSize(p, bytes)
	for _, n := range r.reachOf(p.Object).listed {
		if o := r.byID[n]; o != nil && o.Kind == GlobalObject && o.declared == nil {
			inPrefix := r.Unmodelled("the prefix data of "+o.Name, b.SExt(p.Term, val.OffsetBits), bytes)
			inside = b.Or(inside, b.And(r.SameObject(p.Object, o.ID), b.TopBit(p.Term), inPrefix))
		}
	}
	return inside
}

// withinSize is within for the bytes from an object's address on. Each form is exact, however large the object is.
func (r *Run) withinSize(p val.Lane, bytes *smt.Term) *smt.Term {
	r.checkPointer(p.Type)
	b, at, size := r.B, r.placeOf(p, 1), r.objectSize(p)
	n, isSmall := smallSize(bytes)
	switch {
	case isSmall && at.base.IsZero():
		return b.And(b.Truth(at.at >= 0), b.SLessEq(r.bytes(at.at+n), size))
	case isSmall && at.at >= 0 && r.ByInduction:
		// The linear prover need not ask whether this difference wraps.
		return b.And(b.SLessEq(r.bytes(-at.at), at.base), b.SLessEq(at.base, b.Add(size, r.bytes(-at.at-n))))
	case isSmall && at.at >= 0:
		// The places on one base compare the same terms with constants.
		return b.And(b.SLessEq(r.bytes(-at.at), at.base), b.SLessEq(at.base, size), b.ULessEq(r.bytes(at.at+n), b.Sub(size, at.base)))
	}
	offset := r.Offset(at)
	return b.And(b.SLessEq(r.bytes(0), offset), b.Not(b.TopBit(bytes)), b.SLessEq(bytes, b.Sub(size, offset)))
}

// base returns the address of an object.
func (w *Objects) base(t *ir.Type, id *smt.Term) *smt.Term {
	b, width := w.B, w.PointerBits(t)
	base := w.Apply(smt.Function{Name: "base " + strconv.Itoa(t.AddrSpace), Result: smt.BitVec(width), Guess: w.baseGuess(width)}, id)
	for _, o := range w.candidates(id) {
		if o.align > 1 {
			w.state(b.Implies(w.SameObject(id, o.ID), b.IsZero(b.Extract(base, 0, lowBits(o.align, width)))))
		}
	}
	return b.Ite(w.SameObject(id, w.ObjectID(0)), b.Int(0, width), base)
}

// lowBits returns how many bits a power of two leaves as remainder.
func lowBits(align, width int) int { return min(bits.TrailingZeros(uint(align)), width) }

// choosesAddress reports whether the run is the replay of a source that makes the object. A proof
// holds wherever it lies, but a counterexample must hold wherever the source puts it.
func (r *Run) choosesAddress(id *smt.Term) bool {
	o := r.objectOf(id)
	return r.Model != nil && r.run.Side == core.Source && o != nil && o.isMade()
}

// observedBase is base for a run that looks at the address.
func (r *Run) observedBase(t *ir.Type, id *smt.Term) *smt.Term {
	if !r.choosesAddress(id) {
		return r.base(t, id)
	}
	b, o, width := r.B, r.objectOf(id), r.PointerBits(t)
	name := fmt.Sprint("the address of ", o.Name, core.Detail, width)
	open := r.Apply(smt.Function{Name: name, Result: smt.BitVec(width), Marks: core.Input | core.Approximate}, id)
	aligned := b.And(open, b.Int(-int64(max(o.align, 1)), width))
	return b.Ite(b.IsZero(aligned), r.base(t, id), aligned)
}

func (w *Objects) misaligned(p val.Lane, align int) *smt.Term {
	b := w.B
	if align <= 1 {
		return b.False
	}
	width := lowBits(align, p.Term.Width())
	f := form{}.plus(1, w.formOf(p.Term), width)
	low := form{parts: f.parts}.term(b, width)
	if o := w.objectOf(p.Object); o == nil || o.align < align {
		low = b.Add(b.Extract(w.base(p.Type, p.Object), 0, width), low)
	}
	return b.Ne(low, b.Int(-f.constant, width))
}

func (r *Run) extent(p val.Lane) (start, end *smt.Term) {
	start = r.base(p.Type, p.Object)
	return start, r.B.Add(start, r.B.Extract(r.objectSize(p), 0, start.Width()))
}

// loneAddress returns the integer that a pointer compares as. Its object lies neither at null nor
// round the end.
func (r *Run) loneAddress(p val.Lane) *smt.Term {
	b := r.B
	r.checkPointer(p.Type)
	if !p.Object.IsZero() {
		start, end := r.extent(p)
		r.state(b.ULessEq(start, end))
		if !slices.ContainsFunc(r.Pair, func(f *ir.Function) bool { return NullIsValid(f, p.Type) }) {
			r.state(b.Or(r.SameObject(p.Object, r.ObjectID(0)), b.Not(b.IsZero(start))))
		}
	}
	base := r.observedBase(p.Type, p.Object)
	if sum := r.formOf(p.Term).plus(1, r.formOf(base), base.Width()); len(sum.parts) < len(r.formOf(p.Term).parts) {
		return sum.term(b, base.Width())
	}
	return b.Add(base, p.Term)
}

// mostCompared limits the objects that are known to lie apart.
const mostCompared = 12

func (r *Run) lieApart(p, q val.Lane) *smt.Term {
	start, end := r.extent(p)
	from, to := r.extent(q)
	return r.B.Or(r.B.ULessEq(end, from), r.B.ULessEq(to, start))
}

// address is loneAddress for a pointer that may be compared with others: objects do not overlap.
func (r *Run) address(p val.Lane) *smt.Term {
	b, address := r.B, r.loneAddress(p)
	if p.Object.IsZero() || slices.ContainsFunc(r.placed, func(q val.Lane) bool { return q.Object == p.Object && q.Type.Equal(p.Type) }) {
		return address
	}
	r.Doubt(b.Truth(len(r.placed) > mostCompared), "the addresses of many objects")
	for _, q := range r.placed[:min(len(r.placed), mostCompared)] {
		if q.Type.Equal(p.Type) {
			apart := r.lieApart(p, q)
			r.Given(b.Or(r.mayOverlap(p.Object, q.Object), apart))
			r.Doubt(b.And(b.Not(apart), b.Not(r.SameObject(p.Object, q.Object)), r.mayBothBeUsed(p.Object, q.Object)), "two objects at one address")
		}
	}
	r.placed = append(r.placed, p)
	return address
}

// mayOverlap holds where two numbers may stand for the same addresses: constants may be merged,
// dead objects reused, an empty global lies anywhere, and a noalias argument has a number of its own whatever it points into.
func (w *Objects) mayOverlap(x, y *smt.Term) *smt.Term {
	b := w.B
	mortal := func(id *smt.Term) *smt.Term {
		return w.ByObject(id, func(o *Object) *smt.Term { return b.Truth(o.mortal || o.late) }, b.False)
	}
	borrowed := func(x, y *smt.Term) *smt.Term {
		return b.And(w.isKind(x, noaliasObject), b.Not(w.isKind(y, LocalObject, byvalObject)))
	}
	reused := func(x, y *smt.Term) *smt.Term { return b.And(w.diesBy(x, nil), b.Not(w.isKind(y, GlobalObject))) }
	linked := func(x, y *smt.Term) *smt.Term {
		return b.And(w.ByObject(x, func(o *Object) *smt.Term { return b.Truth(mayNameAnother(o.declared)) }, b.False), w.isKind(y, GlobalObject, tableObject))
	}
	empty := func(id *smt.Term) *smt.Term {
		return w.ByObject(id, func(o *Object) *smt.Term {
			if o.declared == nil || w.Layout.AllocSize(o.declared.Type) != 0 {
				return nil
			}
			return b.IsZero(o.size)
		}, b.False)
	}
	return b.Or(w.SameObject(x, y), empty(x), empty(y), linked(x, y), linked(y, x), b.And(w.IsReadOnly(x), w.IsReadOnly(y)), b.And(mortal(x), mortal(y)),
		borrowed(x, y), borrowed(y, x), reused(x, y), reused(y, x))
}

// mayBothBeUsed holds where two objects are there when the run starts. If they overlap, as merged constants
// do, the model does not give them the same contents.
func (w *Objects) mayBothBeUsed(x, y *smt.Term) *smt.Term {
	b := w.B
	isThere := func(id *smt.Term) *smt.Term {
		return b.Not(b.Or(w.isKind(id, LocalObject, heapObject, noaliasObject), w.diesBy(id, b.Int(0, PositionBits))))
	}
	return b.And(isThere(x), isThere(y))
}

// isNull holds where a pointer's address is zero.
func (r *Run) isNull(p val.Lane) *smt.Term {
	if slices.ContainsFunc(r.Pair, func(f *ir.Function) bool { return NullIsValid(f, p.Type) }) {
		return r.B.IsZero(r.loneAddress(p))
	}
	b, inside, inNone := r.B, r.within(p, r.bytes(0)), r.SameObject(p.Object, r.ObjectID(0))
	if r.reachOf(p.Object).below == 0 && (p.Term.IsZero() || r.objectOf(p.Object) != nil && inside == b.True) {
		return b.And(inNone, b.IsZero(p.Term))
	}
	// That no object lies at null follows from its address, but would be slow to find out.
	return b.And(b.Or(inNone, b.Not(inside)), b.IsZero(r.loneAddress(p)))
}

// compared returns two integers that compare as the pointers of an icmp do.
func (s *Site) compared(p, q val.Lane) (x, y *smt.Term) {
	b, isEquality := s.B, !s.Has(ir.SameSign) && (s.In.Pred == "eq" || s.In.Pred == "ne")
	for i, operand := range []val.Lane{p, q} {
		if s.In.Args[1-i].Kind != ir.Zero {
			s.Capture(s.In.Args[i], operand, byAddress)
			continue
		}
		if !isEquality || s.mayProbeAddress(s.In.Args[i]) {
			s.Capture(s.In.Args[i], operand, byAddress)
		} else {
			s.Capture(s.In.Args[i], operand, byNullTest)
		}
		// LLVM lets null stand for any pointer that equals it.
		null := s.isNull(operand)
		if null != b.False && isEquality && s.mayProbeAddress(s.In.Args[i]) {
			null = b.And(null, b.Not(s.ByObject(operand.Object, s.avoidsOthers, b.False)))
		}
		if s.Doubt(b.And(s.Reached, null, b.Not(b.IsZero(operand.Object))), "a pointer into an object that equals null"); isEquality {
			return null, b.True
		}
	}
	same := s.SameObject(p.Object, q.Object)
	if isEquality && same == b.True {
		return p.Term, q.Term
	}
	if x, y = s.address(p), s.address(q); same != b.True {
		s.showAddress(p, b.True)
		s.showAddress(q, b.True)
	}
	if one, other := s.objectOf(p.Object), s.objectOf(q.Object); one != nil && other != nil && one != other && one.constant && other.constant {
		s.Doubt(b.And(s.Reached, b.Eq(x, y)), "whether "+one.Name+" and "+other.Name+" share an address")
	}
	if !isEquality || b.Or(s.isKind(p.Object, LocalObject, heapObject), s.isKind(q.Object, LocalObject, heapObject)) == b.False {
		return x, y
	}
	// This follows from where objects lie, but would be slow to find out.
	lives := func(p val.Lane) *smt.Term {
		return b.And(s.isKind(p.Object, LocalObject), b.Not(s.IsDead(s.State, p.Object)))
	}
	apart := b.And(s.within(p, s.bytes(1)), s.within(q, s.bytes(1)), b.Or(b.And(lives(p), lives(q)), b.Not(s.mayOverlap(p.Object, q.Object))))
	apart = b.Or(apart, s.ByObject(p.Object, s.avoidsOthers, b.False), s.ByObject(q.Object, s.avoidsOthers, b.False))
	return b.Ite(same, b.Eq(p.Term, q.Term), b.And(b.Not(apart), b.Eq(x, y))), b.True
}

// mayProbeAddress reports whether a pointer may have been moved to null, here or by a caller, so that
// a comparison with null tells where its object lies.
func (s *Site) mayProbeAddress(pointer *ir.Value) bool {
	for f, operands := s.Frame, []*ir.Value{pointer}; ; f, operands = f.Caller, f.Call.Args {
		if slices.ContainsFunc(operands, func(v *ir.Value) bool { return s.uses.MayStray(f.Fn, v, NullIsValid(f.Fn, pointer.Type.Scalar())) }) {
			return true
		} else if f.Caller == nil {
			return false
		}
	}
}

// avoidsOthers returns the source's choice to put an object where no pointer into another one equals a
// pointer into it. That is open only if nothing else can be learnt of its address.
func (s *Site) avoidsOthers(o *Object) *smt.Term {
	if s.Side != core.Source || !o.isMade() || o.Escapes || o.ordered {
		return nil
	}
	for _, c := range s.Choices {
		if c.Subject == o.ID && c.Kind == core.Arbitrary && c.Index < 0 {
			return c.Var
		}
	}
	return s.Record(&core.Choice{Kind: core.Arbitrary, Instr: s.In, Index: -1, Subject: o.ID, Key: s.Key.With(int(o.ID.Value.Lo))}, smt.Bool, core.SourceChoice).Var
}

// pointerInto returns the pointer into an object that has that address.
func (r *Run) pointerInto(t *ir.Type, object, address *smt.Term) val.Lane {
	r.checkPointer(t)
	base := r.observedBase(t, object)
	p := val.Lane{Type: t, Term: r.B.Sub(address, base), Poison: r.B.False, Object: object}
	if i := slices.Index(address.Args, base); address.Op == smt.OpAdd && i >= 0 {
		p.Term = address.Args[1-i]
	}
	return p
}

// pointerAt makes a pointer of an integer. As the LangRef says, it is based on the pointer that the
// integer came from, if origin knows of one. Otherwise its object is whichever lies there.
func (r *Run) pointerAt(t *ir.Type, address, origin *smt.Term) val.Lane {
	b := r.B
	if address.Op == smt.OpIte && origin != nil && origin.Op == smt.OpIte && origin.Args[0] == address.Args[0] && address.Args[1].Op != smt.OpIte {
		// Each arm gets its own terms back.
		return r.Choose(address.Args[0], r.pointerAt(t, address.Args[1], origin.Args[1]), r.pointerAt(t, address.Args[2], origin.Args[2]))
	}
	f := smt.Function{Name: "the object that an integer points into", Result: smt.BitVec(val.SharedBits), Marks: core.Input | core.Approximate}
	object := b.Ite(b.IsZero(address), r.ObjectID(0), b.ZExt(r.Apply(f, b.ZExt(address, val.OffsetBits)), val.ObjectBits))
	if origin != nil {
		object = b.Ite(r.SameObject(origin, r.ObjectID(val.NoObject)), object, origin)
	}
	return r.pointerInto(t, object, address)
}

// doubtOrigin doubts the object of a pointer that is made of an integer, where another may be meant:
// LLVM lets an integer stand for an equal one that comes from another pointer.
func (s *Site) doubtOrigin(p val.Lane) {
	b, other := s.B, s.B.Not(s.within(p, s.bytes(1)))
	for _, q := range s.placed {
		if q.Object != p.Object && q.Type.Equal(p.Type) {
			start, end := s.extent(q)
			address := s.loneAddress(p)
			other = b.Or(other, b.And(b.Not(s.SameObject(p.Object, q.Object)), b.ULessEq(start, address), b.ULess(address, end)))
		}
	}
	s.Doubt(b.And(s.Reached, other), "the object that an integer points into")
}
