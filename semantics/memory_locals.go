package semantics

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

func allocate(s *site) Value {
	if s.has(ir.InAlloca | ir.SwiftError) {
		unsupported("an alloca with %s", s.in.Flags)
	}
	b, layout := s.B, s.layoutOf(s.fn)
	each := s.allocSize(layout, s.in.Elem)
	o := object{kind: localObject, name: s.in.Ref(), size: b.Int(int64(each), offsetBits), align: cmp.Or(s.in.Align, layout.PrefAlign(s.in.Elem))}
	if len(s.args) > 0 {
		s.requireDefined(s.args[0], "the number of elements")
		count := s.rename(s.args[0], s.tag(), true)[0].Term
		count = b.ZExt(count, max(count.Width(), offsetBits))
		s.fault(b.Or(b.TopBit(count), b.Not(scalesWithin(b, count, each, offsetBits, true))), "the object is too large")
		// Objects must fit in memory, which says nothing of the runs that do not get here.
		if o.size = scaled(b, b.Extract(count, 0, offsetBits), each); !o.size.IsConst() {
			o.size = b.Ite(s.reached, o.size, b.Int(0, offsetBits))
		}
	}
	first := firstPrivate
	if o.escapes = escapes(s.fn, &s.in.Value); o.escapes {
		first = firstShared
		s.pairLocal(&o)
	}
	local := s.newObject(s.key, first, o)
	local.owners[s.Side], local.align = true, max(local.align, o.align)
	s.stack = append(s.stack, local)
	if started := startsLater(s.fn, s.in); started || o.escapes && s.caller != nil {
		s.locals = append(s.locals, local)
		s.setDead(local, started)
	}
	return Value{s.pointerTo(s.in.Type, local)}
}

// pairLocal lets a target's local that escapes be one of the source's, so that the two can be
// passed to the same call. Any pairing is sound, but a wrong one would give a false mismatch.
func (s *site) pairLocal(wanted *object) {
	if s.Side == Source {
		return
	}
	var free []*object
	for _, o := range s.objects {
		if o.kind == localObject && o.escapes && !o.owners[Target] {
			free = append(free, o)
		}
	}
	fitting := slices.DeleteFunc(slices.Clone(free), func(o *object) bool { return o.size != wanted.size || o.align > wanted.align })
	named := slices.IndexFunc(fitting, func(o *object) bool { return o.name == wanted.name })
	if _, known := s.ids[s.key]; !known && len(fitting) > 0 {
		s.ids[s.key] = int(fitting[max(named, 0)].id.Value.Lo)
	}
	if len(fitting) == 0 || len(free) > 1 && (named < 0 || strings.Trim(wanted.name, "%0123456789") == "") {
		s.doubt(s.reached, "which of the source's locals stands for "+wanted.name)
	}
}

// barredByTailCalls lists the locals of the functions whose call under way is marked tail, which
// promises that the callee leaves them alone.
func (s *site) barredByTailCalls() (barred []*object) {
	for f, in := s.frame, s.in; f != nil; f, in = f.caller, f.call {
		if in.Flags&(ir.Tail|ir.MustTail) != 0 {
			barred = append(barred, f.stack...)
		}
	}
	return barred
}

func (w *World) isOneOf(id *smt.Term, objects []*object) *smt.Term {
	found := w.B.False
	for _, o := range objects {
		found = w.B.Or(found, w.sameObject(id, o.id))
	}
	return found
}

// startsLater reports whether a marker starts the life of an alloca.
func startsLater(f *ir.Function, alloca *ir.Instr) bool {
	return slices.ContainsFunc(f.Blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool {
			return strings.HasPrefix(calleeName(in), "llvm.lifetime.start") && markedBy(in).Def == alloca
		})
	})
}

// markedBy returns the pointer of a lifetime marker, without the casts of older IR.
func markedBy(marker *ir.Instr) *ir.Value {
	v := marker.Args[len(marker.Args)-1]
	for v.Def != nil && v.Def.Op == "bitcast" {
		v = v.Def.Args[0]
	}
	return v
}

func lifetime(start bool) operation {
	return func(s *site) Value {
		v := markedBy(s.in)
		if v.Kind == ir.Poison {
			return nil
		}
		o := s.objectOf(s.args[len(s.args)-1][0].Object)
		if o == nil || v.Def == nil || v.Def.Op != "alloca" {
			unsupported("a lifetime marker on anything but an alloca")
		}
		if s.setDead(o, !start); start {
			s.rewrite(v, place{o.id, s.B.Int(0, offsetBits), s.granule}, o.size, s.B.True, undefCell)
		}
		return nil
	}
}

func (r *Run) setDead(o *object, dead bool) {
	b := r.B
	if o.mortal == nil {
		if r.mortals == maxMortals {
			unsupported("more than %d locals with a lifetime", maxMortals)
		}
		o.mortal = b.Const(r.dead.Sort, smt.Value{}.WithBit(r.mortals))
		r.mortals++
	}
	if r.dead = b.And(r.dead, b.Not(o.mortal)); dead {
		r.dead = b.Xor(r.dead, o.mortal)
	}
}

// isDead holds where an object is a local outside its lifetime.
func (w *World) isDead(at state, id *smt.Term) *smt.Term {
	return w.byObject(id, func(o *object) *smt.Term {
		if o.mortal == nil {
			return nil
		}
		return w.B.Not(w.B.IsZero(w.B.And(at.dead, o.mortal)))
	}, w.B.False)
}
