package memory

import (
	"fmt"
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

// A volatile access, and an atomic one that is more than unordered, is an event: it keeps its kind
// and its place among the others. What another thread does between events is not modelled, so no
// counterexample rests on it, and a proof holds whatever it does.

const anotherThread = "what another thread does"

// synchronize notes what others can see of an access. The pointer is the first of args.
func (s *Site) synchronize(what string, args ...val.Value) {
	b := s.B
	if s.Has(ir.Volatile) || ordersOthers(s.In) && !strings.Contains(s.In.SyncScope, "singlethread") {
		s.Breaks("nosync", b.True)
	} else if ordersOthers(s.In) {
		s.Breaks("nosync", s.Unmodelled("whether an ordering within one thread synchronizes"))
	}
	if s.In.Ordering == "unordered" || s.isEvent() {
		s.doubtNoalias()
	}
	if s.In.Op != "fence" {
		s.keepNaturalAlignment(args[0][0])
	}
	if !s.isEvent() {
		return
	}
	adjective := "atomic"
	if s.Has(ir.Volatile) {
		adjective = "volatile"
		s.Capture(s.In.Args[val.Btoi(s.In.Op == "store")], args[0][0], byAddress)
		for _, mode := range []attr.AccessMode{attr.Reads, attr.Writes} {
			s.Touches(attr.InaccessibleMemory, mode, func() *smt.Term { return b.True })
		}
	}
	e := s.Event(adjective+" "+what+atomicity(s.In), "the "+adjective+" "+s.In.Op, args)
	s.Doubt(b.And(s.Reached, s.Unknown(Frees, smt.Bool, s.Position)), anotherThread)
	if ordersOthers(s.In) {
		// Memory may be another thread's before an acquire, and after a release.
		known, acts := s.KnownToOthers(), s.Unmodelled(anotherThread)
		e.Sees, e.SeesStatus = func(id *smt.Term) *smt.Term { return b.And(acts, known(id)) }, b.False
		s.Clobber("another thread", e.Sees)
	}
	if ordersOthers(s.In) || s.In.Ordering != "" && s.Outlives(args[0][0].Object) != b.False {
		s.keepEffectsOfOrdering()
	}
	if s.Has(ir.Volatile) && s.In.Op == "store" {
		s.mayHalt()
	}
	s.Position = b.Add(s.Position, b.Int(1, PositionBits))
}

// keepNaturalAlignment distrusts a volatile or atomic access that may newly be split or need a lock.
func (s *Site) keepNaturalAlignment(p val.Lane) {
	isMisaligned := func(in *ir.Instr) bool {
		if in.Op == "fence" || in.Flags&ir.Volatile == 0 && in.Ordering == "" {
			return false
		}
		t, layout := accessedType(in), s.LayoutOf(s.Fn)
		return !scan.IsScalable(t) && alignmentOf(in, t, layout) < layout.StoreSize(t)
	}
	if s.Side == core.Target && isMisaligned(s.In) &&
		!scan.Reaches(s.Source, isMisaligned) {
		s.Distrust(s.B.And(s.Reached, s.KnownToOthers()(p.Object)), "a volatile or atomic access that loses its alignment")
	}
}

func accessedType(in *ir.Instr) *ir.Type {
	if in.Op == "load" {
		return in.Type
	}
	return in.Args[val.Btoi(in.Op != "store")].Type
}

// isEvent reports whether others can tell that an access is made.
func (s *Site) isEvent() bool {
	if (s.Has(ir.Volatile) || s.In.Ordering != "") && atomicsOf(s.World).retyped {
		s.Doubt(s.Reached, "a volatile or atomic access that changes its type")
	}
	if s.Has(ir.Volatile) {
		return true
	}
	if s.In.Ordering == "" || s.In.Ordering == "unordered" {
		return false
	}
	// LLVM may merge, drop or strengthen some, by rules that only a model of threads could judge.
	s.Doubt(s.B.Truth(atomicsOf(s.World).changed), anotherThread)
	if s.In.Op == "fence" || s.Has(ir.Weak) {
		return true
	}
	local := s.In.Args[val.Btoi(s.In.Op == "store")]
	return local.Def == nil || local.Def.Op != "alloca" || s.uses.FateOf(s.Fn, local).Escapes()
}

// synchronization spells a function's atomic instructions, and the calls among them.
func synchronization(f *ir.Function) (all []string) {
	for _, g := range scan.Reached(f) {
		for in := range g.Instructions() {
			if name := scan.CalleeName(in); in.Ordering != "" || in.Call != nil && !scan.IsIntrinsic(name) {
				all = append(all, in.Op+name+atomicity(in))
			}
		}
	}
	return all
}

// visibleTypes lists the types of a function's accesses that may be events.
func visibleTypes(f *ir.Function) (types []*ir.Type) {
	for in := range f.Instructions() {
		if in.Op != "fence" && (in.Flags&ir.Volatile != 0 || in.Ordering != "" && in.Ordering != "unordered") {
			types = append(types, accessedType(in))
		}
	}
	return types
}

// atomicity spells the ordering of an access, its scope, and what its metadata permits.
func atomicity(in *ir.Instr) string {
	if in.Ordering == "" {
		return ""
	}
	var permissions []string
	for _, m := range in.Metadata {
		if attr.QualifiesAtomics(m.Name) {
			permissions = append(permissions, m.Name+m.Node().Spelling())
		}
	}
	slices.Sort(permissions)
	return fmt.Sprint(" ", in.Ordering, " ", in.SyncScope, permissions)
}

func hasOrdering(in *ir.Instr, orderings ...string) bool {
	return slices.ContainsFunc(strings.Fields(in.Ordering), func(o string) bool { return slices.Contains(orderings, o) })
}

// ordersOthers reports whether an atomic instruction bears on when other threads see other accesses.
func ordersOthers(in *ir.Instr) bool {
	return hasOrdering(in, "acquire", "release", "acq_rel", "seq_cst")
}

// mayHalt ends the run where a volatile store does not complete, as one that is meant to trap.
func (s *Site) mayHalt() {
	halts := s.Unknown("halts at a volatile store", smt.Bool, s.Position)
	s.Show(halts, core.Setting{Kind: core.StoreHalts, When: halts, Position: s.Position})
	s.Breaks("willreturn", halts)
	s.Reached, s.MayEnd = s.B.And(s.Reached, s.B.Not(halts)), true
}

// atomics is what a world knows of its atomic accesses.
type atomics struct {
	// changed is set if the sides differ in their synchronization.
	scanned, changed, hasUnordered, addsUnordered bool
	// retyped is set if their volatile and atomic accesses differ in type, but not in size.
	retyped bool
	// The source's atomic and plain accesses, if it hasUnordered.
	unordered, plain []Access
}

func atomicsOf(w *core.World) *atomics {
	a := core.Part[atomics](&w.WorldParts)
	if !a.scanned {
		source, target := synchronization(w.Source), synchronization(w.Pair[len(w.Pair)-1])
		unordered := func(all []string) int { return strings.Count(strings.Join(all, ""), " unordered ") }
		a.scanned, a.changed = true, !slices.Equal(source, target)
		a.hasUnordered, a.addsUnordered = unordered(source) > 0, unordered(target) > unordered(source)
		from, to := visibleTypes(w.Source), visibleTypes(w.Pair[len(w.Pair)-1])
		a.retyped = !slices.EqualFunc(from, to, (*ir.Type).Equal) && slices.EqualFunc(from, to, func(x, y *ir.Type) bool {
			return x.Equal(y) || !scan.IsScalable(x) && !scan.IsScalable(y) && w.LayoutOf(w.Source).StoreSize(x) == w.LayoutOf(w.Source).StoreSize(y)
		})
	}
	return a
}

// keepUnorderedAtomic distrusts an access of the target to bytes that the source accesses atomically,
// unless it is atomic and has just those bytes: it may be in a race that the source's survives.
func (s *Site) keepUnorderedAtomic(a Access) {
	b, r, isPlain := s.B, atomicsOf(s.World), s.In.Ordering == ""
	switch isSource := s.Side == core.Source; {
	case !r.hasUnordered:
		return
	case isSource && isPlain:
		r.plain = append(r.plain, a)
		return
	case isSource:
		if s.In.Op == "store" {
			a.stored = s.Args[0]
		}
		a.position, a.turn = s.Position, s.turnOfThread
		r.unordered = append(r.unordered, a)
		return
	}
	overlaps := func(other Access) *smt.Term {
		found := b.False
		s.eachOverlap(&other, &a, func(overlap *smt.Term) { found = b.Or(found, overlap) })
		return found
	}
	// Two reads in place of one may see two values.
	torn, alike := b.Truth(!isPlain && r.addsUnordered), b.False
	for _, other := range r.unordered {
		torn = b.Or(torn, overlaps(other))
	}
	peers := r.unordered
	if isPlain {
		peers = r.plain
	}
	for _, other := range peers {
		if !r.addsUnordered && (!isPlain || !r.changed) {
			alike = b.Or(alike, b.And(s.standsFor(a, other), s.Same(other.Pointer, a.Pointer), b.Eq(other.Bytes, a.Bytes)))
		}
	}
	s.Approximates(core.Omits, b.And(a.When, torn, b.Not(alike)), "another access in place of an atomic one")
}

// standsFor holds where an access of the target shows other threads no more than one of the source at
// its place. They may see what an unordered store writes, even if the next one overwrites it.
func (s *Site) standsFor(a, own Access) *smt.Term {
	b := s.B
	switch {
	case s.In.Ordering == "":
		return own.When
	case s.In.SyncScope != "" && s.In.SyncScope != own.Instr.SyncScope:
		return b.False
	case s.In.Op != "store" || s.In.Ordering != "unordered":
		return b.True
	}
	same := b.And(own.When, b.Truth(len(own.stored) == len(s.Args[0]) && own.Bytes == a.Bytes))
	if !s.ByInduction {
		same = b.And(same, b.Or(b.Eq(own.position, s.Position), b.Eq(own.turn, s.turnOfThread)))
	} else if s.Caller == nil && isOnlyWrite(s.Fn, s.In) {
		return b.Or(same, b.Not(s.KnownToOthers()(a.Pointer.Object))) // its value is compared at the next head
	}
	for i := 0; same != b.False && i < len(own.stored); i++ {
		same = b.And(same, s.Refines(s.Reinterpret(own.stored[i], s.Args[0][i].Type), s.Args[0][i]))
	}
	return b.Or(same, b.Not(s.KnownToOthers()(a.Pointer.Object)))
}

// isOnlyWrite reports whether f has no other store, and no call or atomic update that could overwrite that one or trap.
func isOnlyWrite(f *ir.Function, store *ir.Instr) bool {
	return !scan.HasInstr(f, func(in *ir.Instr) bool {
		mayWrite := in.Call != nil && (!scan.IsIntrinsic(scan.CalleeName(in)) || scan.HasPointerArgument(in) || in.Type.Kind == ir.VoidType)
		return in != store && (in.Op == "store" || in.Op == "atomicrmw" || in.Op == "cmpxchg" || mayWrite)
	})
}

// keepEffectsOfOrdering holds an ordering to the memory attributes of the functions under way. To LLVM
// it both reads and writes.
func (s *Site) keepEffectsOfOrdering() {
	for f := s.Frame; f != nil; f = f.Caller {
		allowed := f.Effects[attr.OtherMemory]
		if s.In.Op != "fence" {
			allowed |= f.Effects[attr.ArgumentMemory]
		}
		for _, mode := range []attr.AccessMode{attr.Reads, attr.Writes} {
			if what := fmt.Sprint(mode, " memory by an ordering"); allowed&mode == 0 {
				s.Fault(s.frameBreaks(f, "whether "+functionName(f)+" "+what, limitingAccesses), fault.Trespass, "@"+f.Fn.Name, what)
			}
		}
	}
}

// unlessVolatile returns what memory holds, or what a device or another thread has put there.
func (s *Site) unlessVolatile(held val.Value) val.Value {
	if !s.isEvent() {
		return held
	}
	event, changed := s.Position, s.Unknown("changed by a device", smt.Bool, s.Position)
	if !s.Has(ir.Volatile) {
		changed = s.B.And(changed, s.Unmodelled(anotherThread))
	}
	read := make(val.Value, len(held))
	for lane, old := range held {
		x := s.AnyLane(old.Type, func(part int, sort smt.Sort) *smt.Term {
			return s.Unknown(fmt.Sprint("volatile ", old.Type, lane, part), sort, event)
		})
		if x.Object != nil && s.SharesObjects {
			shared := s.B.ZExt(s.Unknown(fmt.Sprint("volatile object ", lane), smt.BitVec(val.SharedBits), event), val.ObjectBits)
			x.Object = s.B.Ite(s.Unmodelled("a local that a device or a thread hands back", event), shared, x.Object)
		}
		if read[lane] = s.Choose(changed, x, old); s.Has(ir.Volatile) {
			s.Show(x.Term, core.Setting{Kind: core.VolatileRead, When: changed, Position: event, Value: val.Value{x}})
		}
	}
	return read
}

func readModifyWrite(s *Site) val.Value {
	t, operand, p := s.In.Type, s.In.Args[0], s.PointerOperand(0)
	align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
	s.synchronize("atomicrmw of "+t.String(), val.Value{p})
	s.Publish(1)
	old, result := s.unlessVolatile(s.Load(operand, p, t, align, s.B.True)), s.Args[1]
	if s.In.Pred != "xchg" {
		s.Args[0] = s.Rename(old, s.Tag(), false)
		result = modification(s.In.Pred)(s.Site)
	}
	if s.isEvent() {
		s.Event("update of "+t.String(), "the update by atomicrmw", []val.Value{result})
		s.Position = s.B.Add(s.Position, s.B.Int(1, PositionBits))
	}
	s.Store(operand, p, t, result, align, s.B.True)
	return old
}

// modification returns the operation of an atomicrmw.
func modification(name string) core.Operation {
	integer := func(f func(b *smt.Builder, old, x *smt.Term) *smt.Term) core.Operation {
		return lanewise(func(s *Site, x []val.Lane) val.Lane { return s.Integer(f(s.B, x[0].Term, x[1].Term)) })
	}
	switch name {
	case "add", "sub", "and", "or", "xor", "fadd", "fsub":
		return core.Described(name).Run
	case "max", "min":
		return core.Described("llvm.s" + name).Run
	case "umax", "umin":
		return core.Described("llvm." + name).Run
	case "fmax", "fmin":
		return core.Described("llvm." + name[1:] + "num").Run
	case "fmaximum", "fminimum", "fmaximumnum", "fminimumnum":
		return core.Described("llvm." + name[1:]).Run
	case "nand":
		return integer(func(b *smt.Builder, old, x *smt.Term) *smt.Term { return b.Not(b.And(old, x)) })
	}
	unsupported.Raise("atomicrmw %s", name)
	return nil
}

func compareAndExchange(s *Site) val.Value {
	b, t, operand, p := s.B, s.In.Args[1].Type, s.In.Args[0], s.PointerOperand(0)
	align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
	s.synchronize(fmt.Sprint("cmpxchg of ", t, s.Has(ir.Weak)), val.Value{p}, s.Args[1], s.Args[2])
	s.Publish(2)
	if x := s.Args[1][0]; x.Object != nil {
		s.Capture(s.In.Args[1], x, byAddress)
	}
	old, expected := s.unlessVolatile(s.Load(operand, p, t, align, b.True))[0], s.Args[1][0]
	equal := s.PoisonIf(s.Integer(b.Eq(s.bytesOf(old).Term, s.bytesOf(expected).Term)), b.Or(old.Poison, expected.Poison))
	if s.Has(ir.Weak) {
		equal.Term = b.And(equal.Term, b.Not(s.Unknown("a weak cmpxchg fails", smt.Bool, s.Position)))
	}
	s.Store(operand, p, t, val.Value{s.PoisonIf(s.Choose(equal.Term, s.Args[2][0], old), equal.Poison)}, align, b.True)
	return val.Value{old, equal}
}
