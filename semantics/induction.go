package semantics

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Scenario.Induction replaces unrolling where the loops of the two functions run in step. Each loop's body
// runs once, from any state in which the source's phis and memory are the target's. The runs are
// then observed to be in such a state wherever they enter the loop or go round it. That the source
// may really hold poison where the target does not only gives it more freedom.

// A Link pairs a lane of the source with one of the target. It says where their numbers differ, on
// entering the loop and on repeating it.
type Link struct {
	PhiLane
	Differs [2]*smt.Term
}

// An Invariant is a guess about a phi. It may be Assumed if, with all else that is, it is Kept.
type Invariant struct {
	Subject       Lane
	Assumed, Kept *smt.Term
}

// Proof holds what an induction adds to a world.
type Proof struct {
	Links      []Link
	Invariants []Invariant

	heads []*head
}

// A head is a loop of the source and the one of the target that runs in step with it.
type head struct {
	loops [2]*loop
	// changes is set if a body may change memory or make events.
	changes bool
	// skipped ends both runs at the head, so that nothing after it can excuse what comes before.
	skipped *smt.Term
	// current holds the phis' lanes in the iteration under way.
	current [2][]Lane
	// partners gives for each lane of the source the target's, or -1.
	partners []int
	// namesakes says whether the two have one name, which is more than a number.
	namesakes      []bool
	entry, repeats [2]arrival
}

// An arrival is a run's state on its way into the head of a loop.
type arrival struct {
	edge
	status core.Status
}

// loopsOf lists a function's loops in the order in which they start to run.
func loopsOf(f *ir.Function) (all []*loop) {
	order := f.ReversePostorder()
	forest := findLoops(f, order)
	var walk func(blocks []*ir.Block, within *loop)
	walk = func(blocks []*ir.Block, within *loop) {
		for _, block := range blocks {
			if l := forest.of(block); l != within && l.header == block && l.parent == within {
				all = append(all, l)
				walk(l.blocks, l)
			}
		}
	}
	walk(order, nil)
	return all
}

// HasLoop reports whether a function's own blocks form a cycle.
func HasLoop(f *ir.Function) bool {
	if len(f.Blocks) < 2 {
		return false
	}
	done := make([]bool, len(f.Blocks))
	return slices.ContainsFunc(f.ReversePostorder(), func(block *ir.Block) bool {
		done[block.Index] = true
		return slices.ContainsFunc(block.Succs(), func(next *ir.Block) bool { return done[next.Index] })
	})
}

func (w *World) startInduction() {
	if w.Induction == nil {
		return
	}
	target := w.Pair[len(w.Pair)-1]
	sources, targets := loopsOf(w.Source), loopsOf(target)
	if !slices.EqualFunc(sources, targets, func(s, t *loop) bool { return slices.Index(sources, s.parent) == slices.Index(targets, t.parent) }) {
		unsupported.Raise("loops that are nested differently")
	}
	// Promises about pairs of accesses would have to be checked across iterations.
	if !slices.Equal(aliasTags(w.Source), aliasTags(target)) {
		unsupported.Raise("induction with alias metadata that changes")
	}
	for i, l := range sources {
		h := &head{loops: [2]*loop{l, targets[i]}, skipped: w.Variable(core.InductionKey.With(i), smt.Bool, core.Input)}
		h.changes = changesState(l) || changesState(targets[i])
		w.heads = append(w.heads, h)
		w.linkPhis(i, h)
	}
}

func aliasTags(f *ir.Function) (tags []string) {
	scan.HasInstr(f, func(in *ir.Instr) bool {
		tags = append(tags, memory.AliasTagsOn(in)...)
		return false
	})
	return slices.Compact(tags)
}

func changesState(l *loop) bool {
	return slices.ContainsFunc(l.blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool {
			switch in.Op {
			case "store", "atomicrmw", "cmpxchg", "alloca":
				return true
			case "call":
				return !scan.IsIntrinsic(scan.CalleeName(in)) || scan.HasPointerArgument(in) || scan.ExceptionBehaviour(in) != "" ||
					in.Type.Kind == ir.VoidType && scan.CalleeName(in) != "llvm.assume"
			}
			return in.Flags&ir.Volatile != 0
		})
	})
}

func phisOf(block *ir.Block) []*ir.Instr {
	return block.Instrs[:slices.IndexFunc(block.Instrs, func(in *ir.Instr) bool { return in.Op != "phi" })]
}

// linkPhis gives the target's phis any values, and the source's those of their partners.
func (w *World) linkPhis(index int, h *head) {
	var names [2][]string
	for side, l := range h.loops {
		for _, phi := range phisOf(l.header) {
			h.current[side] = append(h.current[side], w.Fill(phi.Type, func(t *ir.Type, lane int) Lane {
				names[side] = append(names[side], fmt.Sprint(phi.Name, " ", phi.Type, " ", lane))
				return w.anyPhiLane(t, core.InductionKey.With(index, side, len(names[side])))
			})...)
		}
	}
	for i, x := range h.current[core.Source] {
		var candidates []int
		for j, y := range h.current[core.Target] {
			if w.Layout.SizeInBits(x.Type) == w.Layout.SizeInBits(y.Type) {
				candidates = append(candidates, j)
			}
		}
		unlikely := func(j int) int {
			return 8*val.Btoi(names[core.Source][i] != names[core.Target][j]) + 4*val.Btoi(slices.Contains(names[core.Source], names[core.Target][j])) +
				2*val.Btoi(!x.Type.Equal(h.current[core.Target][j].Type)) + val.Btoi(i != j)
		}
		slices.SortStableFunc(candidates, func(j, k int) int { return unlikely(j) - unlikely(k) })
		partner := -1
		if tried := w.Induction[PhiLane{Loop: index, Lane: i}]; tried < len(candidates) {
			partner = candidates[tried]
		}
		h.partners = append(h.partners, partner)
		h.namesakes = append(h.namesakes, partner >= 0 && names[core.Source][i] == names[core.Target][partner] && strings.TrimLeft(names[core.Source][i], "0123456789")[0] != ' ')
	}
}

func (w *World) anyPhiLane(t *ir.Type, k core.Key) Lane {
	x := w.AnyLane(t, func(part int, s smt.Sort) *smt.Term { return w.Variable(k.With(part), s, core.Input) })
	x.Poison = w.Variable(k.With(-1), smt.Bool, core.Input)
	if x.Object != nil {
		x.Object = w.B.ZExt(w.Variable(k.With(-2), smt.BitVec(val.ObjectBits-1), core.Input), val.ObjectBits) // any but noObject
	} else if w.mayBeAddress(t) {
		x.BasedOn = w.Variable(k.With(-2), smt.BitVec(val.ObjectBits), core.Input)
	}
	return x
}

func (w *World) mayBeAddress(t *ir.Type) bool {
	return w.objects().CastsIntegers && t.Kind == ir.IntType && t.Bits == w.Layout.PointerBits(0)
}

// runOnce runs a loop's body from the state of any iteration.
func (f *frame) runOnce(l *loop) {
	if f.Caller != nil {
		unsupported.Raise("induction over a loop in a callee")
	}
	b, index := f.B, len(f.run.Boundaries)
	h := f.world.heads[index]
	entry := f.arriving(l.header)
	h.entry[f.Side], f.run.Boundaries, f.MayEnd = entry, append(f.run.Boundaries, len(f.Choices)), true
	start := edge{Taken: b.And(entry.Taken, b.Not(h.skipped)), State: entry.State}
	if f.Reached = start.Taken; h.changes {
		f.memory.State = entry.State
		f.memory.Forget(index, b.False, f.memory.Through(nil))
		start.Memory, start.Position = f.memory.Memory, b.Int(int64(index+1)*2*memory.MaxEvents, memory.PositionBits)
		f.Status = f.ForgetStatus(start.Taken, start.Taken)
		f.ForgetRoundingMode(start.Taken, fmt.Sprint("rounding mode in loop ", index))
	}
	lanes := slices.Clone(h.current[f.Side])
	for i, partner := range h.partners {
		if f.Side == core.Source && partner >= 0 {
			lanes[i] = f.memory.Reinterpret(h.current[core.Target][partner], lanes[i].Type)
		}
	}
	for _, phi := range phisOf(l.header) {
		n := f.LaneCount(phi.Type)
		start.phis, lanes = append(start.phis, lanes[:n:n]), lanes[n:]
	}
	f.pending[l.header.Index] = []edge{start}
	f.runBlocks(l.blocks, l)
	h.repeats[f.Side] = f.arriving(l.header)
	if f.Status.RoundingMode != entry.status.RoundingMode {
		unsupported.Raise("induction over a loop that may change the rounding mode")
	}
	if h.changes && slices.ContainsFunc(f.memory.All, func(o *memory.Object) bool { return o.Kind == memory.LocalObject || o.Escapes }) {
		unsupported.Raise("induction over a loop that may change locals")
	}
}

// arriving merges the edges into a block.
func (f *frame) arriving(block *ir.Block) arrival {
	edges := f.pending[block.Index]
	if len(edges) == 0 {
		e := edge{Taken: f.B.False, State: f.memory.InitialState()}
		for _, phi := range phisOf(block) {
			e.phis = append(e.phis, f.Fill(phi.Type, func(t *ir.Type, _ int) Lane { return f.Poison(t) }))
		}
		return arrival{e, f.Status}
	}
	return arrival{f.merge(edges), f.Status}
}

// observeLoops observes that the runs enter and repeat each loop together, in states that are linked.
func (w *World) observeLoops(c *memory.Comparison) {
	b := c.B
	for index, h := range w.heads {
		first := len(c.Observations)
		links := make([]Link, len(h.partners))
		for moment, at := range [][2]arrival{h.entry, h.repeats} {
			source, target := at[core.Source], at[core.Target]
			when, from, to := b.And(source.Taken, target.Taken), slices.Concat(source.phis...), slices.Concat(target.phis...)
			c.Agree("value", "path through a loop", b.True, source.Taken, target.Taken)
			for i, partner := range h.partners {
				if partner >= 0 {
					x, y := c.Comparable(from[i], to[partner], w.mayBeAddress(from[i].Type))
					c.Observe("value", "phi", when, Value{x}, Value{y})
					links[i].PhiLane = PhiLane{Loop: index, Lane: i}
					links[i].Differs[moment] = b.And(when, b.Not(x.Poison), b.Not(y.Poison), b.Ne(x.Term, y.Term))
					if moment > 0 && h.namesakes[i] {
						links[i].Differs[moment] = b.False // they may agree once invariants are known
					}
				}
			}
			if h.changes {
				c.Agree("call", "number of events", when, b.True, b.Eq(source.Position, target.Position))
				c.Memories(" in a loop", when, source.Memory, target.Memory, func(*smt.Term) *smt.Term { return b.True })
				c.Observations = append(c.Observations, c.CompareStatus(source.status, target.status, when, " in a loop")...)
			}
			refuseUndef(c, to)
		}
		for _, o := range c.Observations[first:] {
			refuseUndef(c, o.Target)
		}
		w.Links = append(w.Links, slices.DeleteFunc(links, func(l Link) bool { return l.Differs[0] == nil })...)
		w.guessInvariants(c, h)
	}
	if len(w.heads) > 0 && slices.ContainsFunc(c.Target.Accesses, func(a memory.Access) bool { return a.Mode == attr.Writes && memory.AliasTagsOn(a.Instr) != nil }) {
		c.TaggedAccesses()
	}
}

// refuseUndef ends an induction in which the target carries undef round a loop: it is no one value.
func refuseUndef(c *memory.Comparison, lanes []Lane) {
	if slices.ContainsFunc(lanes, func(x Lane) bool { return x.Marks()&core.TargetUndef != 0 }) {
		unsupported.Raise("induction over undef")
	}
}
