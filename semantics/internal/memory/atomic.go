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

// A volatile or atomic access is an event: it keeps its kind and its place among the others. What
// another thread does between events is not modelled, so no counterexample rests on it, and a proof
// holds whatever it does.

const anotherThread = "what another thread does"

// synchronize notes what others can see of an access. The pointer is the first of args.
func (s *Site) synchronize(what string, args ...val.Value) {
	b := s.B
	if s.Has(ir.Volatile) || ordersOthers(s.In) && !strings.Contains(s.In.SyncScope, "singlethread") {
		s.Breaks("nosync", s.MayBreak("an access synchronizes", s.Position, b.Truth(s.isEvent())))
	} else if ordersOthers(s.In) {
		s.Breaks("nosync", s.Unmodelled("whether an ordering within one thread synchronizes"))
	}
	if !s.isEvent() {
		return
	}
	s.doubtNoalias()
	adjective := "atomic"
	if s.Has(ir.Volatile) {
		adjective = "volatile"
		s.Capture(s.In.Args[val.Btoi(s.In.Op == "store")], args[0][0], byAddress)
		s.MayUseHiddenState("a volatile access", attr.Reads, attr.Writes)
	}
	e := s.Event(adjective+" "+what+atomicity(s.In), "the "+adjective+" "+s.In.Op, args)
	if !s.Has(ir.Volatile) {
		s.noteAtomic(e, args)
	}
	s.Doubt(b.And(s.Reached, s.Unknown(Frees, smt.Bool, s.Position)), anotherThread)
	s.useEnvironment(e)
	if ordersOthers(s.In) {
		s.letOthersIn(e)
	}
	if ordersOthers(s.In) || s.In.Ordering != "" && s.In.Ordering != "unordered" && s.Outlives(args[0][0].Object) != b.False {
		s.keepEffectsOfOrdering()
	}
	if s.Has(ir.Volatile) && s.In.Op == "store" {
		s.mayHalt()
	}
	s.Position = b.Add(s.Position, b.Int(1, PositionBits))
}

// shareEarly lets a release cover the objects that other threads learn of only later.
func (s *Site) shareEarly() {
	for _, o := range s.All {
		if o.Escapes && o.isOwnedBy(s.Side) {
			s.Escaped = append(s.Escaped, Escape{o.ID, s.B.And(s.Reached, s.Unmodelled(anotherThread))})
		}
	}
}

// MayRelease lets an unknown function stand for the fence that an atomic write of the source may rely on.
func (s *Site) MayRelease() {
	if atomicsOf(s.World).needsFence {
		s.shareEarly()
	}
}

// letOthersIn gives memory to other threads, whose it may be before an acquire and after a release.
func (s *Site) letOthersIn(e *Event) {
	b, acts := s.B, s.Unmodelled(anotherThread)
	if releases(s.In) {
		s.shareEarly()
	}
	known := s.KnownToOthers()
	e.Sees = func(id *smt.Term) *smt.Term { return b.And(acts, known(id)) }
	s.Clobber("another thread", e.Sees)
}

// useEnvironment keeps strict operations on their side of an event. A volatile access may read and change
// any state that no pointer leads to, and so the exception flags and the rounding mode.
func (s *Site) useEnvironment(e *Event) {
	b := s.B
	e.SeesStatus, e.Status.Errno = s.Unmodelled("whether a volatile or atomic access uses the floating-point environment"), val.Lane{}
	if changes := b.And(s.Reached, e.SeesStatus); s.Has(ir.Volatile) {
		if s.Status = s.ForgetStatus(b.False, changes); s.Source.Attrs.Has("strictfp") || s.Fn.Attrs.Has("strictfp") {
			s.ChangeRoundingMode(changes, s.Position)
		}
	}
}

// IsMisaligned reports whether an access is aligned below its size, so that it may be split or need a lock.
func IsMisaligned(in *ir.Instr, layout *ir.Layout) bool {
	t := accessedType(in)
	return !scan.IsScalable(t) && alignmentOf(in, t, layout) < layout.StoreSize(t)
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
	if s.In.Ordering == "" {
		return false
	}
	// LLVM may merge, drop or strengthen some, and move an unordered one, by rules that only a model of
	// threads could judge.
	s.Doubt(s.B.Truth(atomicsOf(s.World).changed || s.In.Ordering == "unordered"), anotherThread)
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
				all = append(all, fmt.Sprint(in.Op, name, atomicity(in), in.Flags&ir.Weak != 0))
			}
		}
	}
	return all
}

// visibleTypes lists the types of a function's accesses that may be events.
func visibleTypes(f *ir.Function) (types []*ir.Type) {
	for in := range f.Instructions() {
		if in.Op != "fence" && (in.Flags&ir.Volatile != 0 || in.Ordering != "") {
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
func ordersOthers(in *ir.Instr) bool { return releases(in) || hasOrdering(in, "acquire") }

func releases(in *ir.Instr) bool { return hasOrdering(in, "release", "acq_rel", "seq_cst") }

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
	scanned, changed bool
	// retyped is set if their volatile and atomic accesses differ in type, but not in size.
	retyped bool
	// needsFence is set if the source has an atomic write that is no release.
	needsFence bool
}

func atomicsOf(w *core.World) *atomics {
	a := core.Part[atomics](&w.WorldParts)
	if !a.scanned {
		a.scanned, a.changed = true, !slices.Equal(synchronization(w.Source), synchronization(w.Pair[len(w.Pair)-1]))
		a.needsFence = scan.Reaches(w.Source, func(in *ir.Instr) bool {
			return in.Ordering != "" && in.Op != "load" && in.Op != "fence" && !releases(in)
		})
		from, to := visibleTypes(w.Source), visibleTypes(w.Pair[len(w.Pair)-1])
		a.retyped = !slices.EqualFunc(from, to, (*ir.Type).Equal) && slices.EqualFunc(from, to, func(x, y *ir.Type) bool {
			return x.Equal(y) || !scan.IsScalable(x) && !scan.IsScalable(y) && w.LayoutOf(w.Source).StoreSize(x) == w.LayoutOf(w.Source).StoreSize(y)
		})
	}
	return a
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
	} else if s.Sample == nil {
		s.showToLastEvent(held)
	}
	read := make(val.Value, len(held))
	for lane, old := range held {
		x := s.UnknownLane(fmt.Sprint("volatile ", lane), old.Type, event)
		if !s.NoPoisonInputs {
			x.Poison = s.B.And(s.Unmodelled(anotherThread), s.Unknown(fmt.Sprint("volatile poison ", lane), smt.Bool, event))
		}
		if read[lane] = s.Choose(changed, x, old); s.Has(ir.Volatile) {
			s.Show(x.Term, core.Setting{Kind: core.VolatileRead, When: changed, Position: event, Value: val.Value{x}})
		}
	}
	return read
}

// showToLastEvent lets a volatile access act on what it finds, even if its result is not used.
func (s *Site) showToLastEvent(held val.Value) {
	e, seen := s.Events[len(s.Events)-1], slices.Clone(held)
	for i, x := range held {
		seen[i] = s.Choose(s.Unmodelled("whether a volatile access acts on what it reads"), x, s.Poison(x.Type))
	}
	e.Args = append(e.Args, s.Rename(seen, s.Tag(), false))
}

// volatileWrites is the condition that a volatile access changes its place, as the LangRef lets even a load.
const volatileWrites = "whether a volatile access changes its place"

// mayChangePlace lets a volatile access leave anything at its place.
func (s *Site) mayChangePlace(p val.Lane, t *ir.Type, align int) {
	b := s.B
	if !s.Has(ir.Volatile) || s.Sample != nil {
		return
	}
	if writes := b.And(b.Not(s.IsReadOnly(p.Object)), s.Unmodelled(volatileWrites, s.Position)); writes != b.False {
		s.put(s.In.Args[val.Btoi(s.In.Op == "store")].Ref(), s.placeOf(p, align), t, s.Fill(t, func(t *ir.Type, lane int) val.Lane {
			return s.UnknownLane(fmt.Sprint("left by a volatile ", lane), t, s.Position)
		}), writes)
	}
}

func readModifyWrite(s *Site) val.Value {
	t, operand, p := s.In.Type, s.In.Args[0], s.PointerOperand(0)
	align := alignmentOf(s.In, t, s.LayoutOf(s.Fn))
	s.synchronize("atomicrmw of "+t.String(), val.Value{p})
	s.Publish(1)
	old, result := s.unlessVolatile(s.Load(operand, p, t, align, s.B.True)), s.Args[1]
	if s.In.Pred != "xchg" {
		pointer := s.Args[0]
		s.Args[0] = s.Rename(old, s.Tag(), false)
		result = modification(s.In.Pred)(s.Site)
		s.Args[0] = pointer
	}
	if s.isEvent() {
		s.Event("update of "+t.String(), "the update by atomicrmw", []val.Value{result})
		s.Position = s.B.Add(s.Position, s.B.Int(1, PositionBits))
	}
	s.Store(operand, p, t, result, align, s.B.True)
	s.mayChangePlace(p, t, align)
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
	writes := b.Or(equal.Term, equal.Poison, s.Unmodelled("whether a cmpxchg that fails is a write"))
	at := s.check(Access{Operand: operand, Pointer: p, Bytes: s.bytes(int64(s.sizeOf(t))), align: align, t: t, Mode: attr.Writes, When: writes})
	s.put(operand.Ref(), at, t, val.Value{s.PoisonIf(s.Choose(equal.Term, s.Args[2][0], old), equal.Poison)}, b.True)
	s.mayChangePlace(p, t, align)
	return val.Value{old, equal}
}
