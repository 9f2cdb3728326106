package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Outlives holds where the caller can see an object after the call.
func (w *Objects) Outlives(id *smt.Term) *smt.Term {
	return w.B.Not(w.isKind(id, LocalObject, byvalObject))
}

// Start gives a world its objects. That of a replay numbers them as the original does, if not nil.
func Start(world, original *core.World) {
	w := ObjectsOf(world)
	if w.World = world; original != nil {
		w.survey = ObjectsOf(original).survey
	} else {
		w.survey = surveyOf(world)
	}
	for _, g := range w.globals {
		w.global(g)
		w.Doubt(w.B.Truth(w.isRemoved(g.Global)), "a global that the target's module no longer has")
	}
}

type objectKind uint8

const (
	GlobalObject  objectKind = iota // a variable or function, which an argument may point to as well
	tableObject                     // a constant whose contents are known
	LocalObject                     // an alloca
	noaliasObject                   // what a noalias argument points to
	byvalObject                     // the copy that a byval argument points to
)

// An Object is one that the functions name or make. All others are the caller's, and unknown.
type Object struct {
	ID       *smt.Term
	Kind     objectKind
	Name     string
	size     *smt.Term // nil if unknown
	align    int
	constant bool
	declared *ir.Global // as the first side to name it has it
	contents *ir.Value
	layout   *ir.Layout // of contents
	// mortal is the object's bit in state.dead, if its life can end early.
	mortal *smt.Term
	// Escapes is set if unknown code may come to know the object.
	Escapes bool
	owners  [2]bool // by side, of a local
}

// newObject numbers an object from first up. A replay finds the number again by its key.
func (w *Objects) newObject(key any, first int, o Object) *Object {
	id, known := w.ids[key]
	if !known {
		id = first
		for _, other := range w.All {
			if n := int(other.ID.Value.Lo); n >= id && (first == val.FirstPrivate || n < max(2*first, val.FirstShared)) {
				id = n + 1
			}
		}
		if id == val.FirstShared/2 || id == val.FirstPrivate && first != id || len(w.All) == maxObjects {
			unsupported.Raise("more objects than the limit")
		}
		if w.ids == nil {
			w.ids = map[any]int{}
		}
		w.ids[key] = id
	}
	o.ID = w.ObjectID(id)
	if same := w.objectOf(o.ID); same != nil {
		return same
	}
	w.All = append(w.All, &o)
	return &o
}

const maxObjects = 1000

// objectOf returns the known object with that number, or nil.
func (w *Objects) objectOf(id *smt.Term) *Object {
	if i := slices.IndexFunc(w.All, func(o *Object) bool { return o.ID == id }); i >= 0 {
		return w.All[i]
	}
	return nil
}

// ObjectName names an object for a reader.
func (w *Objects) ObjectName(id smt.Value) string {
	if id.IsZero() {
		return "null"
	}
	if o := w.objectOf(w.ObjectID(int(id.Lo))); o != nil {
		return o.Name
	}
	return fmt.Sprint("object ", id.Lo)
}

// ByObject returns a property of the object with that number: known(o) if it is a known one and
// that is not nil, or else other.
func (w *Objects) ByObject(id *smt.Term, known func(*Object) *smt.Term, other *smt.Term) *smt.Term {
	for _, o := range w.All {
		if is := w.SameObject(id, o.ID); is != w.B.False {
			if property := known(o); property != nil {
				other = w.B.Ite(is, property, other)
			}
		}
	}
	return other
}

func (w *Objects) isKind(id *smt.Term, kinds ...objectKind) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term { return w.B.Truth(slices.Contains(kinds, o.Kind)) }, w.B.False)
}

// typicalSize and typicalBase are what a search for a counterexample tries first.
func typicalSize([]smt.Value) smt.Value { return smt.Uint(1 << 15) }

func typicalBase(width int) func([]smt.Value) smt.Value {
	return func(id []smt.Value) smt.Value { return smt.Int(int64(id[0].Lo)<<16, width) }
}

func (w *Objects) unknownSize(id *smt.Term) *smt.Term {
	return w.B.ZExt(w.Apply(smt.Function{Name: "size", Result: smt.BitVec(val.OffsetBits - 1), Guess: typicalSize}, id), val.OffsetBits)
}

// nullIsValid reports whether an object may lie at address zero.
func (r *Run) nullIsValid(t *ir.Type) bool {
	return t.AddrSpace != 0 || r.run.Function.Attrs.Has("null_pointer_is_valid")
}

// objectSize returns the bytes in a pointer's object, which are fewer than half of all addresses.
func (r *Run) objectSize(p val.Lane) *smt.Term {
	b := r.B
	size := r.ByObject(p.Object, func(o *Object) *smt.Term { return o.size }, r.unknownSize(p.Object))
	if width := p.Term.Width(); width < val.OffsetBits {
		r.Given(b.IsZero(b.Extract(size, width-1, val.OffsetBits-width+1)))
	}
	if r.nullIsValid(p.Type) {
		return size
	}
	return b.Ite(r.SameObject(p.Object, r.ObjectID(0)), b.Int(0, val.OffsetBits), size)
}

func (w *Objects) IsReadOnly(id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		if o.Kind == noaliasObject {
			return nil
		}
		return w.B.Truth(o.constant)
	}, w.Unknown("read-only", smt.Bool, id))
}

// base returns the address of a pointer's object.
func (w *Objects) base(t *ir.Type, id *smt.Term) *smt.Term {
	b, width := w.B, w.PointerBits(t)
	base := w.Apply(smt.Function{Name: fmt.Sprint("base ", t.AddrSpace), Result: smt.BitVec(width), Guess: typicalBase(width)}, id)
	for _, o := range w.All {
		if is := w.SameObject(id, o.ID); is != b.False && o.align > 1 {
			w.Given(b.Implies(is, b.IsZero(lowBits(b, base, o.align))))
		}
	}
	return b.Ite(w.SameObject(id, w.ObjectID(0)), b.Int(0, width), base)
}

// place states where objects can lie: not at null, not round the end, and not on each other.
func (r *Run) place(p val.Lane) {
	if p.Object.IsZero() || slices.ContainsFunc(r.placed, func(q val.Lane) bool { return q.Object == p.Object && q.Type.Equal(p.Type) }) {
		return
	}
	b := r.B
	extent := func(p val.Lane) (start, end *smt.Term) {
		start = r.base(p.Type, p.Object)
		return start, b.Add(start, b.Extract(r.objectSize(p), 0, start.Width()))
	}
	start, end := extent(p)
	null := r.SameObject(p.Object, r.ObjectID(0))
	r.Given(b.ULessEq(start, end))
	if !slices.ContainsFunc(r.Pair, func(f *ir.Function) bool { return f.Attrs.Has("null_pointer_is_valid") }) && p.Type.AddrSpace == 0 {
		r.Given(b.Or(null, b.Not(b.IsZero(start))))
	}
	const mostCompared = 12
	r.Doubt(b.Truth(len(r.placed) > mostCompared), "the addresses of many objects")
	for _, q := range r.placed[:min(len(r.placed), mostCompared)] {
		if q.Type.Equal(p.Type) {
			from, to := extent(q)
			r.Given(b.Or(r.mayOverlap(p.Object, q.Object), b.ULessEq(end, from), b.ULessEq(to, start)))
		}
	}
	r.placed = append(r.placed, p)
}

// mayOverlap holds where two numbers may stand for the same addresses: constants may be merged,
// dead objects reused, and a noalias argument has a number of its own whatever it points into.
func (w *Objects) mayOverlap(x, y *smt.Term) *smt.Term {
	b := w.B
	mortal := func(id *smt.Term) *smt.Term {
		return w.ByObject(id, func(o *Object) *smt.Term { return b.Truth(o.mortal != nil) }, b.False)
	}
	borrowed := func(x, y *smt.Term) *smt.Term {
		return b.And(w.isKind(x, noaliasObject), b.Not(w.isKind(y, LocalObject, byvalObject)))
	}
	return b.Or(w.SameObject(x, y), b.And(w.IsReadOnly(x), w.IsReadOnly(y)), b.And(mortal(x), mortal(y)),
		borrowed(x, y), borrowed(y, x), w.diesBy(x, nil), w.diesBy(y, nil))
}

// diesBy holds where a caller's object is dead from the start, or freed by one of the first events;
// if events is nil, by any.
func (w *Objects) diesBy(id, events *smt.Term) *smt.Term {
	b := w.B
	mortal := w.ByObject(id, func(o *Object) *smt.Term { return b.Truth(o.Kind == noaliasObject) }, b.True)
	if mortal == b.False {
		return mortal
	}
	dead := w.Unknown("dead", smt.Bool, id)
	if events != nil && events.IsZero() {
		return b.And(mortal, dead)
	}
	// LLVM takes a dereferenceable argument to stay so.
	at := w.Unknown("freed by", smt.BitVec(PositionBits), id)
	freed := w.Unknown(Frees, smt.Bool, at)
	for i, p := range w.Source.Params {
		if p.Type.Kind == ir.PointerType && (p.Attrs.Has("dereferenceable") || p.Attrs.Has("dereferenceable_or_null") || p.Attrs.Has("nofree")) {
			freed = b.And(freed, b.Not(w.SameObject(id, w.Args[i][0].Object)))
		}
	}
	if events != nil {
		freed = b.And(freed, b.ULess(at, events))
	}
	return b.And(mortal, b.Or(dead, freed))
}

// Separate gives a noalias or byval argument an object of its own.
func (w *Objects) Separate(index int, p *ir.Param, x val.Lane) val.Lane {
	o := Object{Kind: noaliasObject, Name: "the object of " + p.Ref()}
	byval := p.Attrs.Get("byval")
	if p.Type.Kind != ir.PointerType || byval == nil && !p.Attrs.Has("noalias") {
		return x
	}
	first := val.FirstPrivate
	if o.Escapes = slices.ContainsFunc(w.Pair, func(f *ir.Function) bool { return scan.Escapes(f, &f.Params[index].Value) }); o.Escapes {
		first, w.SharesObjects = val.FirstShared, true
	}
	if byval == nil {
		x.Object = w.B.Ite(w.B.IsZero(x.Object), x.Object, w.newObject(p, first, o).ID)
		return x
	}
	o.Kind, o.size = byvalObject, w.B.Int(int64(w.Layout.AllocSize(byval.Type)), val.OffsetBits)
	if o.align = w.Layout.Align(byval.Type); p.Attrs.Has("align") {
		o.align = int(p.Attrs.Get("align").Int)
	}
	return w.pointerTo(p.Type, w.newObject(p, first, o))
}
