package memory

import (
	"slices"

	"cmp"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func init() {
	core.Define(core.Family{
		"alloca": {Run: Operation(allocate)},
		"load": {Run: Operation(func(s *Site) val.Value {
			align := alignmentOf(s.In, s.In.Type, s.LayoutOf(s.Fn))
			p := s.PointerOperand(0)
			s.synchronize("load of "+s.In.Type.String(), val.Value{p})
			v := s.unlessVolatile(s.Load(s.In.Args[0], p, s.In.Type, align, s.B.True))
			s.mayChangePlace(p, s.In.Type, align)
			// A load has flags only where an attribute of its function stands for them.
			return s.Flagged(v)
		})},
		"store": {Run: Operation(func(s *Site) val.Value {
			t, p := s.In.Args[0].Type, s.PointerOperand(1)
			s.synchronize("store of "+t.String(), val.Value{p}, s.Args[0])
			before := len(s.Escaped)
			s.Publish(0)
			if o := s.objectOf(p.Object); o != nil && o.Kind == LocalObject && !o.Escapes {
				for i := before; i < len(s.Escaped); i++ {
					s.escapesIntoLocals = append(s.escapesIntoLocals, i)
				}
			}
			align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
			s.Store(s.In.Args[1], p, t, s.Args[0], align, s.B.True)
			s.mayChangePlace(p, t, align)
			if !s.Has(ir.Volatile) && len(s.volatileLoads) > 0 && comesFromVolatile(s.In.Args[0], map[*ir.Instr]bool{}) {
				s.doubtAfterVolatile("a plain store of what a volatile load has read there")
			}
			return nil
		})},
		"atomicrmw": {Run: Operation(readModifyWrite)},
		"cmpxchg":   {Run: Operation(compareAndExchange)},
		"fence": {Run: Operation(func(s *Site) val.Value {
			s.synchronize("fence")
			return nil
		})},
		"llvm.lifetime.start": {Run: Operation(lifetime(true))},
		"llvm.lifetime.end":   {Run: Operation(lifetime(false))},
	})
}

func alignmentOf(in *ir.Instr, t *ir.Type, layout *ir.Layout) int {
	if in.Op == "atomicrmw" || in.Op == "cmpxchg" {
		size := layout.StoreSize(t)
		return cmp.Or(in.Align, size&-size)
	}
	return cmp.Or(in.Align, layout.Align(t))
}

// PointerOperand returns an operand that is dereferenced, which must not be poison or undef.
func (s *Site) PointerOperand(i int) val.Lane {
	s.Fault(s.B.Truth(s.In.Args[i].Kind == ir.Undef), fault.Undef, "the pointer")
	s.RequireDefined(s.Args[i], "the pointer")
	return s.Rename(s.Args[i], s.Tag(), true)[0]
}

// Publish notes that the pointers in an operand are put in memory.
func (s *Site) Publish(operand int) {
	for _, x := range s.Args[operand] {
		if x.Object != nil {
			s.Capture(s.In.Args[operand], x, byStore)
			s.Escape(x, s.B.True)
		}
	}
}

// An Access is a read or write of some bytes, where When holds.
type Access struct {
	Instr   *ir.Instr
	Operand *ir.Value // that the pointer comes from
	Pointer val.Lane
	Bytes   *smt.Term // nil for those of an unknown function
	Mode    attr.AccessMode
	When    *smt.Term
	// Transfers lists its lanes under Sample.Outside.
	Transfers []Transfer

	// byValue is set where the caller copies an argument for its callee.
	byValue bool
	// t is the type of a load or store.
	t     *ir.Type
	align int
	at    Place
	fn    *ir.Function
	nest  loopNest
	key   core.Key // of the execution of its instruction
	tags
	scopes []scope
	// declarations counts those of alias scopes before it.
	declarations int
	// position counts the events before it. shared holds, if it has a type tag, where others may come to know its object.
	position, shared *smt.Term
	// turn is Run.turnOfThread, and escapes the length of Run.Escaped, as it is made.
	turn    *smt.Term
	escapes int
	// releases is Run.quietReleases then.
	releases int
}

// undefined is Fault, but it says nothing twice.
func (s *Site) undefined(cond *smt.Term, kind fault.Kind, names ...string) {
	if reached := s.B.And(s.Reached, cond); !s.faults[reached] && !s.faults[cond] {
		s.faults[reached] = true
		s.Fault(cond, kind, names...)
	}
}

// check makes an access undefined unless its bytes are there for it, and returns its place.
func (s *Site) check(a Access) Place {
	b, p := s.B, a.Pointer
	if a.Bytes.IsZero() {
		a.When = b.And(a.When, s.Unmodelled("whether an access of no bytes counts"))
	}
	undefined := func(cond *smt.Term, kind fault.Kind) { s.undefined(b.And(a.When, cond), kind) }
	s.checkPointer(p.Type)
	undefined(s.misaligned(p, a.align), fault.Misaligned)
	outside, traps := b.Not(s.within(p, a.Bytes)), b.True
	if s.Has(ir.Volatile) {
		// It may be meant for a device, at an address where no object lies.
		traps = s.Unmodelled("a volatile access outside its object", p.Object, b.ZExt(p.Term, val.OffsetBits))
		outside = b.And(outside, traps, b.Not(s.SameObject(p.Object, s.ObjectID(0))))
	}
	undefined(outside, fault.OutsideObject)
	if n, _ := smallSize(a.Bytes); a.Bytes.IsConst() && n > 0 && !s.mayAccessNull {
		// This is one way to be outside, but it would take arithmetic to see that.
		undefined(s.SameObject(p.Object, s.ObjectID(0)), fault.OutsideObject)
	}
	undefined(b.And(traps, s.isFreed(p.Object)), fault.Freed)
	s.doubtFreed(p.Object, a.When)
	if a.Mode == attr.Writes {
		undefined(s.IsReadOnly(p.Object), fault.ReadOnly)
		undefined(s.IsDead(s.State, p.Object), fault.OutsideLifetime)
	}
	barred := s.BarredByTailCalls()
	if a.byValue {
		barred = barredBy(s.Caller, s.Call)
	}
	undefined(b.And(a.When, s.isOneOf(p.Object, barred)), fault.TailCallAccess)
	a.Instr, a.at, a.tags = s.In, s.placeOf(p, a.align), s.tagsHere()
	a.fn, a.nest, a.key = s.Fn, s.nestOf(s.Frame, s.In), s.Key
	s.KeepAccessPromises(a)
	a.When = b.And(s.Reached, a.When)
	s.keepAliasPromises(&a)
	s.noteAtomicWrite(a)
	s.keepErrnoInOrder(a)
	s.doubtInternalVariables(a)
	a.turn, a.escapes, a.releases = s.turnOfThread, len(s.Escaped), s.quietReleases
	if a.position = s.Position; hasTypeTags(s.In) {
		a.shared = s.MayBeShared(p.Object)
	}
	s.Accesses = append(s.Accesses, a)
	return a.at
}

// Load reads a value, where when holds, through a pointer that is defined.
func (s *Site) Load(operand *ir.Value, p val.Lane, t *ir.Type, align int, when *smt.Term) val.Value {
	if isPacked(t) {
		return s.unpack(s.Load(operand, p, s.storedAs(t), align, when)[0], t)
	}
	offsets, size := s.laneOffsets(t)
	at := s.check(Access{Operand: operand, Pointer: p, Bytes: s.bytes(int64(size)), align: align, t: t, Mode: attr.Reads, When: when})
	s.doubtAfterVolatile("a plain load of what a volatile one has read")
	r, dead, races := &reading{Site: s, key: s.Tag(), view: view{tags: s.tagsHere()}}, s.IsDead(s.State, p.Object), s.races()
	return s.unlessErrno(p, size, s.Rename(s.Fill(t, func(t *ir.Type, i int) val.Lane {
		s.Lane = i
		at := at.plus(int64(offsets[i]))
		if s.isOutside() {
			return s.loadFromOutside(at, t)
		}
		return s.PoisonIf(s.withSignApart(r.lane(s.Memory, at, t)), s.B.Or(dead, races(at, s.storeSize(t)), s.uninitialized(operand, at, s.bytes(int64(s.storeSize(t))))))
	}), r.key, false))
}

// doubtAfterVolatile doubts a plain access of the source where a volatile load has been, since LLVM may
// take memory to hold the value of that.
func (s *Site) doubtAfterVolatile(what string) {
	last := len(s.Accesses) - 1
	if s.Has(ir.Volatile) {
		s.volatileLoads = append(s.volatileLoads, last)
	} else if s.Side == core.Source {
		for _, i := range s.volatileLoads {
			s.eachOverlap(&s.Accesses[i], &s.Accesses[last], func(overlap *smt.Term) {
				s.Doubt(s.B.And(s.Accesses[last].When, overlap), what)
			})
		}
	}
}

func comesFromVolatile(v *ir.Value, seen map[*ir.Instr]bool) bool {
	in := v.Def
	if in == nil || seen[in] {
		return false
	}
	if seen[in] = true; in.Op == "load" {
		return in.Flags&ir.Volatile != 0
	}
	return slices.ContainsFunc(in.Args, func(arg *ir.Value) bool { return comesFromVolatile(arg, seen) })
}

// Store writes a value, where when holds, through a pointer that is defined.
func (s *Site) Store(operand *ir.Value, p val.Lane, t *ir.Type, v val.Value, align int, when *smt.Term) {
	bytes := s.bytes(int64(s.sizeOf(t)))
	s.put(operand.Ref(), s.check(Access{Operand: operand, Pointer: p, Bytes: bytes, align: align, t: s.storedAs(t), Mode: attr.Writes, When: when}), t, v, when)
}

// sizeOf returns how many bytes an access of a type has.
func (s *Site) sizeOf(t *ir.Type) int {
	_, size := s.laneOffsets(s.storedAs(t))
	return size
}

// storedAs returns the type that a value has in memory.
func (s *Site) storedAs(t *ir.Type) *ir.Type {
	if isPacked(t) {
		return ir.IntOf(s.LaneCount(t) * t.Elem.Bits)
	}
	return t
}

// put is Store with no regard to undefined behaviour.
func (s *Site) put(name string, at Place, t *ir.Type, v val.Value, when *smt.Term) {
	if isPacked(t) {
		v = val.Value{s.pack(v)}
		t = v[0].Type
	}
	offsets, size := s.laneOffsets(t)
	length := s.bytes(int64(size))
	for _, x := range v {
		size -= s.storeSize(x.Type)
	}
	if size%s.granule != 0 {
		unsupported.Raise("%d bytes of padding among accesses of %d", size, s.granule)
	} else if size > 0 {
		s.fill(name, at, length, when, nothingWritten())
	}
	for i, x := range v {
		if s.isOutside() {
			s.transfer(at.plus(int64(offsets[i])), x.Type, x.Term, x.Poison)
			continue
		}
		s.record(write{start: at.plus(int64(offsets[i])), length: s.bytes(int64(s.storeSize(x.Type))), lane: x, tags: s.tagsHere(), reached: s.Reached, name: name}, when)
	}
}

// fill gives new contents to some bytes.
func (s *Site) fill(name string, start Place, length, when *smt.Term, c *contents) {
	if s.isOutside() {
		unsupported.Raise("a write of many bytes in a long run")
	}
	s.record(write{start: start, length: length, contents: c, tags: s.tagsHere(), reached: s.Reached, name: name}, when)
}
