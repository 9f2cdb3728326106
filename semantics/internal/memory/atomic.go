package memory

import (
	"fmt"
	"slices"
	"strings"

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
	if s.Has(ir.Volatile) || ordersOthers(s.In) {
		s.Breaks("nosync", b.True)
	}
	s.keepUnorderedAtomic(args)
	if !s.isEvent() {
		return
	}
	adjective := "atomic"
	if s.Has(ir.Volatile) {
		adjective = "volatile"
		for _, mode := range []attr.AccessMode{attr.Reads, attr.Writes} {
			s.Touches(attr.InaccessibleMemory, mode, func() *smt.Term { return b.True })
		}
	}
	e := s.Event(adjective+" "+what+atomicity(s.In), "the "+adjective+" "+s.In.Op, args)
	s.Doubt(b.And(s.Reached, s.Unknown(Frees, smt.Bool, s.Position)), anotherThread)
	known, acts := s.KnownToOthers(), s.Unmodelled(anotherThread)
	shared := func(id *smt.Term) *smt.Term { return b.And(acts, known(id)) }
	if hasOrdering(s.In, "release", "acq_rel", "seq_cst") && s.In.Op != "load" {
		e.Sees, e.SeesStatus = shared, b.False
	}
	if hasOrdering(s.In, "acquire", "acq_rel", "seq_cst") && s.In.Op != "store" {
		s.Clobber("another thread", shared)
	}
	if s.Has(ir.Volatile) && s.In.Op == "store" {
		s.mayHalt()
	}
	s.Position = b.Add(s.Position, b.Int(1, PositionBits))
}

// isEvent reports whether others can tell that an access is made.
func (s *Site) isEvent() bool {
	if s.Has(ir.Volatile) {
		return true
	}
	if s.In.Ordering == "" || s.In.Ordering == "unordered" {
		return false
	}
	// LLVM may merge, drop or strengthen some, by rules that only a model of threads could judge.
	s.Doubt(s.B.Truth(atomicsOf(s.World).changed), anotherThread)
	if s.In.Op == "fence" {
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
	scanned, changed, hasUnordered bool
	// The pointers through which the source makes unordered and plain accesses, if it hasUnordered.
	unordered, plain []val.Lane
}

func atomicsOf(w *core.World) *atomics {
	a := core.Part[atomics](&w.WorldParts)
	if !a.scanned {
		source := synchronization(w.Source)
		a.scanned, a.changed = true, !slices.Equal(source, synchronization(w.Pair[len(w.Pair)-1]))
		a.hasUnordered = slices.ContainsFunc(source, func(text string) bool { return strings.Contains(text, " unordered ") })
	}
	return a
}

// keepUnorderedAtomic distrusts a plain access to a place where the source only makes atomic ones:
// it may be in a race that theirs survive.
func (s *Site) keepUnorderedAtomic(args []val.Value) {
	r := atomicsOf(s.World)
	if !r.hasUnordered || s.In.Op != "load" && s.In.Op != "store" {
		return
	}
	p := args[0][0]
	among := func(all []val.Lane) *smt.Term {
		found := s.B.False
		for _, q := range all {
			found = s.B.Or(found, s.Same(p, q))
		}
		return found
	}
	switch isSource := s.Side == core.Source; {
	case isSource && s.In.Ordering == "":
		r.plain = append(r.plain, p)
	case isSource:
		r.unordered = append(r.unordered, p)
	case s.In.Ordering == "":
		s.Approximates(core.Omits, s.B.And(s.Reached, among(r.unordered), s.B.Not(among(r.plain))), "a plain access in place of an atomic one")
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
	s.publish(1)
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
	s.publish(2)
	old, expected := s.unlessVolatile(s.Load(operand, p, t, align, b.True))[0], s.Args[1][0]
	equal := s.PoisonIf(s.Integer(b.Eq(s.bytesOf(old).Term, s.bytesOf(expected).Term)), b.Or(old.Poison, expected.Poison))
	if s.Has(ir.Weak) {
		equal.Term = b.And(equal.Term, b.Not(s.Unknown("a weak cmpxchg fails", smt.Bool, s.Position)))
	}
	s.Store(operand, p, t, val.Value{s.PoisonIf(s.Choose(equal.Term, s.Args[2][0], old), equal.Poison)}, align, b.True)
	return val.Value{old, equal}
}
