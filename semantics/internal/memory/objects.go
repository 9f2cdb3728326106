package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Start gives a world its objects. That of a replay numbers them as the original does, if not nil.
func Start(world, original *core.World) {
	w := ObjectsOf(world)
	if w.World = world; original != nil {
		w.survey = ObjectsOf(original).survey
	} else {
		w.survey = surveyOf(world)
	}
	w.byID, w.stated, w.forms, w.reaches = map[int64]*Object{}, map[*smt.Term]bool{}, map[*smt.Term]form{}, map[*smt.Term]reach{}
	for _, g := range w.globals {
		w.global(g)
		w.Doubt(w.B.Truth(w.isRemoved(g.Global)), "a global that the target's module no longer has")
	}
}

type objectKind uint8

// The kinds of object.
const (
	GlobalObject  objectKind = iota // a variable or function, which an argument may point to as well
	tableObject                     // a constant whose contents are known
	LocalObject                     // an alloca
	heapObject                      // what malloc returns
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
	// Escapes is set if unknown code may come to know the object.
	Escapes bool
	// ordered is set if its address may be compared for more than equality.
	ordered bool
	// mortal is set if its life can end early.
	mortal bool
	// late is set if it may be made after another has died, and take its place.
	late bool
	// discarded is set if the caller does not look at it again.
	discarded bool
	maker     *ir.Instr // of an object that a run makes, on the first side to do so
	makerFn   *ir.Function
	owners    [2]bool // by side, of an object that a run makes
}

func (o *Object) isMade() bool { return o.Kind == LocalObject || o.Kind == heapObject }

func (o *Object) isOwnedBy(side core.Side) bool { return !o.isMade() || o.owners[side] }

func (o *Object) region() int64 {
	if o.Kind == GlobalObject {
		return callersRegion
	}
	return int64(o.ID.Value.Lo)
}

// newObject returns the object with that key. A replay finds its number again by the key.
func (w *Objects) newObject(key any, o Object) *Object {
	id, known := w.ids[key]
	if !known {
		class, first, limit := 2, val.FirstPrivate, val.NoObject/2
		if o.Kind == GlobalObject {
			class, first, limit = 0, 1, val.FirstShared/2
		} else if o.Escapes {
			class, first, limit = 1, val.FirstShared, val.FirstPrivate
		}
		if id = first + w.numbered[class]; id == limit {
			unsupported.Raise("more objects than the limit")
		}
		w.ids[key] = id
		w.numbered[class]++
	}
	if same := w.byID[int64(id)]; same != nil {
		return same
	}
	o.ID = w.ObjectID(id)
	if w.byID[int64(id)], w.All = &o, append(w.All, &o); id < val.FirstPrivate {
		w.open = append(w.open, &o)
	}
	return &o
}

// objectOf returns the known object with that number, or nil.
func (w *Objects) objectOf(id *smt.Term) *Object {
	if !id.IsConst() {
		return nil
	}
	return w.byID[int64(id.Value.Lo)]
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

// Outlives holds where the caller can see an object after the call.
func (w *Objects) Outlives(id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		return w.B.Truth(o.Kind != LocalObject && o.Kind != byvalObject && (o.Kind != heapObject || o.Escapes) && !o.discarded)
	}, w.B.True)
}

// IsReadOnly holds where an object must not be written.
func (w *Objects) IsReadOnly(id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		if o.Kind == noaliasObject {
			return nil
		}
		return w.B.Truth(o.constant)
	}, w.Unknown("read-only", smt.Bool, id))
}

// diesBy holds where a caller's object is dead from the start, or freed by one of the first events;
// if events is nil, by any.
func (w *Objects) diesBy(id, events *smt.Term) *smt.Term {
	b := w.B
	mortal := w.ByObject(id, func(o *Object) *smt.Term {
		return b.Truth(o.Kind == noaliasObject || o.Kind == heapObject && o.Escapes)
	}, b.True)
	if mortal == b.False {
		return mortal
	}
	dead := b.And(w.Unknown("dead", smt.Bool, id), b.Not(w.isKind(id, heapObject)))
	if events != nil && events.IsZero() {
		return b.And(mortal, dead)
	}
	// LLVM takes a dereferenceable argument to stay so, and any argument of a function that lets nothing be freed.
	at := w.Unknown("freed by", smt.BitVec(PositionBits), id)
	freed := w.Unknown(Frees, smt.Bool, at)
	for i, p := range w.Source.Params {
		switch {
		case p.Type.Kind != ir.PointerType:
		case p.Attrs.Has("dereferenceable") || p.Attrs.Has("dereferenceable_or_null") || keepsObjects(w.Source.Attrs):
			freed = b.And(freed, b.Not(w.SameObject(id, w.Args[i][0].Object)))
		case p.Attrs.Has("nofree"):
			freed = b.And(freed, b.Implies(w.SameObject(id, w.Args[i][0].Object), w.Unmodelled("whether another thread frees a nofree argument")))
		}
	}
	if events != nil {
		freed = b.And(freed, b.ULess(at, events))
	}
	return b.And(mortal, b.Or(dead, freed))
}

// keepsObjects reports whether a function frees nothing that it is given, and has no other thread do so.
func keepsObjects(attrs ir.Attrs) bool { return attrs.Has("nofree") && attrs.Has("nosync") }

// Separate gives a noalias or byval argument an object of its own.
func (w *Objects) Separate(index int, p *ir.Param, x val.Lane) val.Lane {
	b, byval := w.B, p.Attrs.Get("byval")
	switch {
	case p.Type.Kind != ir.PointerType:
		return x
	case byval == nil && (!p.Attrs.Has("noalias") || w.SharedNoalias):
		if w.ArgumentsApart && index < val.FirstShared/2 {
			x = w.NullPointer(p.Type)
			x.Object = w.ObjectID(val.FirstShared/2 + index)
		}
		return x
	}
	o := Object{Kind: noaliasObject, Name: "the object of " + p.Ref(), ordered: true, discarded: p.Attrs.Has("dead_on_return")}
	o.Escapes = slices.ContainsFunc(w.Pair, func(f *ir.Function) bool { return w.uses.FateOf(f, &f.Params[index].Value).Escapes() })
	w.SharesObjects = w.SharesObjects || o.Escapes
	if byval != nil {
		o.Kind, o.size, o.align = byvalObject, w.bytes(int64(w.Layout.AllocSize(byval.Type))), w.alignmentOfCopy(p.Attrs)
	}
	own := w.newObject(p, o)
	switch {
	case byval != nil, w.ArgumentsApart:
		return w.pointerTo(p.Type, own)
	case NullIsValid(w.Source, p.Type):
		x.Object = own.ID
	default:
		x.Object = b.Ite(b.IsZero(x.Object), w.ObjectID(0), own.ID)
	}
	return x
}

func (w *Objects) alignmentOfCopy(attrs ir.Attrs) int {
	if a := attrs.Get("align"); a != nil {
		return int(a.Int)
	}
	return w.Layout.Align(attrs.Get("byval").Type)
}
