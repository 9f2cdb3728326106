package memory

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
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
	o := Object{Kind: LocalObject, Name: s.In.Ref(), size: s.bytes(int64(each)), align: cmp.Or(s.In.Align, layout.PrefAlign(s.In.Elem))}
	if len(s.Args) > 0 {
		count := s.DefinedWhere(b.True, s.Args[0][0], "the number of elements").Term
		count = b.ZExt(count, max(count.Width(), val.OffsetBits))
		most := greatestSize(min(s.PointerBits(s.In.Type), val.OffsetBits)) / int64(max(each, 1))
		fits := b.Or(b.Truth(each == 0), b.ULessEq(count, b.Int(most, count.Width())))
		s.Fault(b.Not(fits), fault.TooLarge)
		// Objects must fit in memory, which says nothing of the runs that do not get here.
		if o.size = b.Mul(b.Extract(count, 0, val.OffsetBits), o.size); s.In.Args[0].Kind == ir.Local && (fits != b.True || !o.size.IsConst()) {
			o.size = b.Ite(b.And(s.Reached, fits), o.size, s.bytes(0))
		}
	}
	local := s.makeObject(s.Key, o, s.uses.FateOf(s.Fn, &s.In.Value))
	frame := activationOf(s.Frame)
	frame.stack = append(frame.stack, local)
	if started, marked := s.started[s.In]; started {
		s.setDead(local, b.True, true)
	} else {
		local.mortal = local.mortal || marked
		s.noteTurn(local, b.True, true)
	}
	return val.Value{s.pointerTo(s.In.Type, local)}
}

// makeObject returns a new object of the run.
func (s *Site) makeObject(key core.Key, wanted Object, fate scan.Fate) *Object {
	isLate := s.Caller != nil || s.In.Op != "alloca" || !slices.Contains(s.Fn.Blocks[0].Instrs, s.In)
	wanted.Escapes, wanted.maker, wanted.makerFn = fate.Escapes(), s.In, s.Fn
	s.pair(key, &wanted)
	o := s.newObject(key, wanted)
	if o.size != wanted.size && o.size.Marks&core.OfSource != 0 {
		unsupported.Raise("an object whose size the source chooses")
	}
	if s.Side == core.Target && o.size != wanted.size {
		s.Approximates(core.Adds|core.Omits, s.B.And(s.Reached, s.B.Ne(o.size, wanted.size)), "the size of "+wanted.Name+", which changes")
	}
	o.late = o.late || isLate
	o.owners[s.Side], o.align, o.ordered = true, max(o.align, wanted.align), o.ordered || fate&scan.Ordered != 0
	return o
}

// pair lets an object of the target be one of the source's, so that the two can be passed to the same
// call, or compared in a loop. Any pairing is sound, but a wrong one would give a false mismatch.
func (s *Site) pair(key core.Key, wanted *Object) {
	if s.Side == core.Source {
		return
	}
	var partner, resized *Object
	free, namesakes, hasName := 0, 0, strings.Trim(wanted.Name, "%0123456789") != ""
	for _, o := range s.All {
		if o.Kind != wanted.Kind || o.Escapes != wanted.Escapes || o.owners[core.Target] {
			continue
		}
		namesakes += val.Btoi(o.Name == wanted.Name)
		if free++; o.size == wanted.size && o.align <= wanted.align && (partner == nil || hasName && o.Name == wanted.Name && partner.Name != o.Name) {
			partner = o
		}
		// A size that is computed in another way may well be the same.
		if wanted.Escapes && !o.size.IsConst() && o.size.Marks&core.OfSource == 0 && o.align <= wanted.align && (resized == nil || hasName && o.Name == wanted.Name) {
			resized = o
		}
	}
	partner = cmp.Or(partner, resized)
	inRole, isSure := s.inSameRole(wanted)
	if isSure && wanted.size == inRole.size && inRole.align <= wanted.align {
		partner = inRole
	}
	if _, known := s.ids[key]; !known && partner != nil {
		s.ids[key] = int(partner.ID.Value.Lo)
	}
	// Where a callee was inlined twice, a name does not tell which of its locals is meant.
	isNamesake := hasName && partner != nil && partner.Name == wanted.Name && (namesakes == 1 || s.Caller != nil || s.Repeats)
	isClear := free == 1 || partner == inRole && (isSure || isNamesake) || isNamesake && !s.hasRival(wanted, partner)
	// A replay keeps the numbers of the first run, though it knows more of the sizes.
	if wanted.Escapes && (partner == nil || s.ids[key] != int(partner.ID.Value.Lo) || !isClear) {
		s.Doubt(s.Reached, "which of the source's locals stands for "+wanted.Name)
	}
}

// roleOf returns the way in which an object of the pair's own functions is first given away.
func (w *Objects) roleOf(o *Object) scan.Role {
	if !o.Escapes || !slices.Contains(w.Pair, o.makerFn) || o.maker.Type.Kind != ir.PointerType {
		return scan.Role{}
	}
	return w.uses.RoleOf(o.makerFn, &o.maker.Value)
}

// inSameRole returns the one free object of the source that is given away as one of the target is, or nil.
// If it is sure, no other can stand for that.
func (s *Site) inSameRole(wanted *Object) (found *Object, sure bool) {
	role := s.roleOf(wanted)
	if role.Use == "" {
		return nil, false
	}
	for _, o := range s.All {
		if o.Kind != wanted.Kind || o.owners[core.Target] {
			continue
		}
		if other := s.roleOf(o); other.Use == role.Use && other.Number == role.Number {
			if found != nil {
				return nil, false
			}
			found, sure = o, role.Among != "" && role.Among == other.Among
		}
	}
	return found, sure
}

// hasRival reports whether, names aside, another object of the source could stand for one of the target.
func (s *Site) hasRival(wanted, partner *Object) bool {
	return slices.ContainsFunc(s.All, func(o *Object) bool {
		return o != partner && o.maker != partner.maker && o.Kind == wanted.Kind && o.Escapes && o.owners[core.Source] && o.size == wanted.size &&
			(o.makerFn == partner.makerFn || o.Name == wanted.Name)
	})
}

// DoubtSharedPlace doubts a mismatch between two pointers to locals, where the target has done away with
// the source's, which need not have had a place of its own.
func (c *Comparison) DoubtSharedPlace(when *smt.Term, source, target val.Lane) {
	b := c.B
	spare := c.ByObject(source.Object, func(o *Object) *smt.Term {
		return b.Truth(o.Kind == LocalObject && !o.owners[core.Target] && (o.mortal || o.size.IsZero()))
	}, b.False)
	c.Doubt(b.And(when, spare, c.isKind(target.Object, LocalObject)), "whether two locals share a place")
}

// PassByValue replaces the byval arguments of a call by pointers to copies, which release ends.
func (s *Site) PassByValue() (release func()) {
	var copies []*Object
	callee := cmp.Or(s.In.Call.Callee.Func, &ir.Function{})
	for i := range s.In.Call.ArgAttrs {
		attrs, fate := s.In.Call.AttrsOfArg(i), scan.Leaks
		if i < len(callee.Params) && scan.IsInlined(callee) && !scan.Same(callee, s.Function) {
			fate = s.uses.FateOf(callee, &callee.Params[i].Value)
		}
		if a := attrs.Get("byval"); a != nil {
			o := Object{Kind: LocalObject, Name: "the copy of " + s.In.Args[i].Ref(), size: s.bytes(int64(s.Layout.AllocSize(a.Type))), align: max(s.alignmentOfCopy(attrs), s.granule)}
			from := Access{Operand: s.In.Args[i], Pointer: s.PointerOperand(i), Bytes: o.size, align: argumentAlignment(s.In, i), Mode: attr.Reads, When: s.B.True, byValue: true}
			made := s.makeObject(s.Key.With(i, -5), o, fate)
			s.noteTurn(made, s.B.True, true)
			copies, s.Args[i] = append(copies, made), val.Value{s.pointerTo(from.Pointer.Type, made)}
			s.fill(o.Name, s.placeOf(s.Args[i][0], o.align), o.size, s.B.True, s.copyOf(s.check(from), s.placeOf(s.Args[i][0], o.align), o.size))
		}
	}
	return func() { s.release(copies) }
}

// Leave does what happens to memory when the frame's function returns.
func (s *Site) Leave() {
	frame := activationOf(s.Frame)
	for _, sh := range frame.shadows {
		s.closeShadow(sh)
	}
	if s.Caller != nil {
		s.undoDyingWrites()
		s.release(frame.stack)
	}
}

func (r *Run) release(locals []*Object) {
	for _, o := range locals {
		r.noteTurn(o, r.B.True, false)
		if o.mortal = true; o.Escapes {
			r.setDead(o, r.B.True, true)
		} else {
			r.Memory = r.Memory.remove(o.region())
		}
	}
}

// BarredByTailCalls lists the locals of the functions whose call under way is marked tail, which
// promises that the callee leaves them alone.
func (s *Site) BarredByTailCalls() []*Object { return barredBy(s.Frame, s.In) }

func barredBy(f *core.Frame, in *ir.Instr) (barred []*Object) {
	for ; f != nil; f, in = f.Caller, f.Call {
		if in.Flags&(ir.Tail|ir.MustTail) != 0 {
			barred = append(barred, activationOf(f).stack...)
		}
	}
	return barred
}

// markedBy returns the pointer of a lifetime marker, without the casts of older IR.
func markedBy(marker *ir.Instr) *ir.Value {
	v := marker.Args[len(marker.Args)-1]
	for v.Def != nil && v.Def.Op == "bitcast" {
		v = v.Def.Args[0]
	}
	return v
}

// lifetime starts or ends the life of an alloca. Either makes it forget its contents.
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
		s.KeepCallPromises(len(s.Args)-1, attr.Writes, s.B.True)
		if nodes := aliasNodesOf(s.In); nodes != (aliasNodes{}) {
			s.lifeOf(o).markers = append(s.lifeOf(o).markers, nodes)
		}
		s.Memory = s.Memory.remove(o.region())
		s.noteTurn(o, s.B.True, start)
		if s.setDead(o, s.B.True, !start); start && o.Escapes {
			// A callee may have written it on the other side, so it must be compared.
			s.fill(v.Ref(), Place{o.ID, s.bytes(0), 0, s.granule}, s.B.And(o.size, s.bytes(-int64(s.granule))), s.B.True, freshContents())
		}
		return nil
	}
}

// setDead ends or starts the life of an object, where when holds.
func (r *Run) setDead(o *Object, when *smt.Term, dead bool) {
	of := r.Memory.get(o.region())
	o.mortal, of.flags = true, r.B.Ite(when, r.B.Truth(dead), r.OrFalse(of.flags))
	r.Memory = r.Memory.put(o.region(), of)
}

// IsDead holds where an object of the run is outside its lifetime.
func (w *Objects) IsDead(at State, id *smt.Term) *smt.Term {
	return w.ByObject(id, func(o *Object) *smt.Term {
		if !o.mortal {
			return nil
		}
		return at.Memory.get(o.region()).flags
	}, w.B.False)
}
