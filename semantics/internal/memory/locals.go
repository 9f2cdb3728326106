package memory

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func allocate(s *Site) val.Value {
	if s.Has(ir.InAlloca) {
		unsupported.Raise("an alloca with %s", s.In.Flags)
	}
	b, layout := s.B, s.LayoutOf(s.Fn)
	each := s.allocSize(layout, s.In.Elem)
	o := Object{Kind: LocalObject, Name: s.In.Ref(), size: b.Int(int64(each), val.OffsetBits), align: cmp.Or(s.In.Align, layout.PrefAlign(s.In.Elem))}
	if len(s.Args) > 0 {
		s.RequireDefined(s.Args[0], "the number of elements")
		count := s.Rename(s.Args[0], s.Tag(), true)[0].Term
		count = b.ZExt(count, max(count.Width(), val.OffsetBits))
		s.Fault(b.Or(b.TopBit(count), b.Not(scalesWithin(b, count, each, val.OffsetBits, true))), fault.TooLarge)
		// Objects must fit in memory, which says nothing of the runs that do not get here.
		if o.size = scaled(b, b.Extract(count, 0, val.OffsetBits), each); !o.size.IsConst() {
			o.size = b.Ite(s.Reached, o.size, b.Int(0, val.OffsetBits))
		}
	}
	first := val.FirstPrivate
	if o.Escapes = scan.Escapes(s.Fn, &s.In.Value); o.Escapes {
		first = val.FirstShared
		s.pairLocal(&o)
	}
	local := s.newObject(s.Key, first, o)
	local.owners[s.Side], local.align = true, max(local.align, o.align)
	activationOf(s.Frame).stack = append(activationOf(s.Frame).stack, local)
	if started := startsLater(s.Fn, s.In); started || o.Escapes && s.Caller != nil {
		activationOf(s.Frame).dying = append(activationOf(s.Frame).dying, local)
		s.SetDead(local, started)
	}
	return val.Value{s.pointerTo(s.In.Type, local)}
}

// pairLocal lets a target's local that escapes be one of the source's, so that the two can be
// passed to the same call. Any pairing is sound, but a wrong one would give a false mismatch.
func (s *Site) pairLocal(wanted *Object) {
	if s.Side == core.Source {
		return
	}
	var free []*Object
	for _, o := range s.All {
		if o.Kind == LocalObject && o.Escapes && !o.owners[core.Target] {
			free = append(free, o)
		}
	}
	fitting := slices.DeleteFunc(slices.Clone(free), func(o *Object) bool { return o.size != wanted.size || o.align > wanted.align })
	named := slices.IndexFunc(fitting, func(o *Object) bool { return o.Name == wanted.Name })
	if _, known := s.ids[s.Key]; !known && len(fitting) > 0 {
		s.ids[s.Key] = int(fitting[max(named, 0)].ID.Value.Lo)
	}
	if len(fitting) == 0 || len(free) > 1 && (named < 0 || strings.Trim(wanted.Name, "%0123456789") == "") {
		s.Doubt(s.Reached, "which of the source's locals stands for "+wanted.Name)
	}
}

// BarredByTailCalls lists the locals of the functions whose call under way is marked tail, which
// promises that the callee leaves them alone.
func (s *Site) BarredByTailCalls() (barred []*Object) {
	for f, in := s.Frame, s.In; f != nil; f, in = f.Caller, f.Call {
		if in.Flags&(ir.Tail|ir.MustTail) != 0 {
			barred = append(barred, activationOf(f).stack...)
		}
	}
	return barred
}

func (w *Objects) isOneOf(id *smt.Term, objects []*Object) *smt.Term {
	found := w.B.False
	for _, o := range objects {
		found = w.B.Or(found, w.SameObject(id, o.ID))
	}
	return found
}

// startsLater reports whether a marker starts the life of an alloca.
func startsLater(f *ir.Function, alloca *ir.Instr) bool {
	return slices.ContainsFunc(f.Blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool {
			return strings.HasPrefix(scan.CalleeName(in), "llvm.lifetime.start") && markedBy(in).Def == alloca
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

func lifetime(start bool) func(*Site) val.Value {
	return func(s *Site) val.Value {
		v := markedBy(s.In)
		if v.Kind == ir.Poison {
			return nil
		}
		o := s.objectOf(s.Args[len(s.Args)-1][0].Object)
		if o == nil || v.Def == nil || v.Def.Op != "alloca" {
			unsupported.Raise("a lifetime marker on anything but an alloca")
		}
		if s.SetDead(o, !start); start {
			s.rewrite(v, Place{o.ID, s.B.Int(0, val.OffsetBits), s.granule}, o.size, s.B.True, undefCell)
		}
		return nil
	}
}

func (r *Run) SetDead(o *Object, dead bool) {
	b := r.B
	if o.mortal == nil {
		if r.mortals == maxMortals {
			unsupported.Raise("more than %d locals with a lifetime", maxMortals)
		}
		o.mortal = b.Const(r.dead.Sort, smt.Value{}.WithBit(r.mortals))
		r.mortals++
	}
	if r.dead = b.And(r.dead, b.Not(o.mortal)); dead {
		r.dead = b.Xor(r.dead, o.mortal)
	}
}

// IsDead holds where an object is a local outside its lifetime.
func (w *Objects) IsDead(at State, id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		if o.mortal == nil {
			return nil
		}
		return w.B.Not(w.B.IsZero(w.B.And(at.dead, o.mortal)))
	}, w.B.False)
}
