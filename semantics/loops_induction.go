package semantics

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// An Induction replaces unrolling where the loops of the two functions run in step. Each loop's body
// runs once, from any state in which the source's phis and memory are the target's. The runs are
// then observed to be in such a state wherever they enter the loop or go round it. That the source
// may really hold poison where the target does not only gives it more freedom.
type Induction struct {
	// Tried counts, for a lane of the source's phis, the lanes of the target's that it did not match.
	Tried map[PhiLane]int
}

// A PhiLane is one lane of the phis at the head of a loop.
type PhiLane struct{ Loop, Lane int }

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
	status status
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
	target := w.pair[len(w.pair)-1]
	sources, targets := loopsOf(w.source), loopsOf(target)
	if !slices.EqualFunc(sources, targets, func(s, t *loop) bool { return slices.Index(sources, s.parent) == slices.Index(targets, t.parent) }) {
		unsupported("loops that are nested differently")
	}
	// Promises about pairs of accesses would have to be checked across iterations.
	if !slices.Equal(aliasTags(w.source), aliasTags(target)) {
		unsupported("induction with alias metadata that changes")
	}
	for i, l := range sources {
		h := &head{loops: [2]*loop{l, targets[i]}, skipped: w.variable(inductionKey.with(i), smt.Bool, Input)}
		h.changes = changesState(l) || changesState(targets[i])
		w.heads = append(w.heads, h)
		w.linkPhis(i, h)
	}
}

func aliasTags(f *ir.Function) (tags []string) {
	hasInstr(f, func(in *ir.Instr) bool {
		tags = append(tags, aliasTagsOn(in)...)
		return false
	})
	return slices.Compact(tags)
}

func aliasTagsOn(in *ir.Instr) (tags []string) {
	for _, name := range []string{"tbaa", "alias.scope", "noalias"} {
		if n := metadataOf(in, name); n != nil {
			tags = append(tags, in.Op+name+n.Spelling())
		}
	}
	return tags
}

func changesState(l *loop) bool {
	return slices.ContainsFunc(l.blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool {
			switch in.Op {
			case "store", "atomicrmw", "cmpxchg", "alloca":
				return true
			case "call":
				return !isIntrinsic(calleeName(in)) || hasPointerArgument(in) || exceptionBehaviour(in) != "" ||
					in.Type.Kind == ir.VoidType && calleeName(in) != "llvm.assume"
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
			h.current[side] = append(h.current[side], w.fill(phi.Type, func(t *ir.Type, lane int) Lane {
				names[side] = append(names[side], fmt.Sprint(phi.Name, " ", phi.Type, " ", lane))
				return w.anyPhiLane(t, inductionKey.with(index, side, len(names[side])))
			})...)
		}
	}
	for i, x := range h.current[Source] {
		var candidates []int
		for j, y := range h.current[Target] {
			if w.layout.SizeInBits(x.Type) == w.layout.SizeInBits(y.Type) {
				candidates = append(candidates, j)
			}
		}
		unlikely := func(j int) int {
			return 8*btoi(names[Source][i] != names[Target][j]) + 4*btoi(slices.Contains(names[Source], names[Target][j])) +
				2*btoi(!x.Type.Equal(h.current[Target][j].Type)) + btoi(i != j)
		}
		slices.SortStableFunc(candidates, func(j, k int) int { return unlikely(j) - unlikely(k) })
		partner := -1
		if tried := w.Induction.Tried[PhiLane{index, i}]; tried < len(candidates) {
			partner = candidates[tried]
		}
		h.partners = append(h.partners, partner)
		h.namesakes = append(h.namesakes, partner >= 0 && names[Source][i] == names[Target][partner] && strings.TrimLeft(names[Source][i], "0123456789")[0] != ' ')
	}
}

func (w *World) anyPhiLane(t *ir.Type, k key) Lane {
	x := w.anyLane(t, func(part int, s smt.Sort) *smt.Term { return w.variable(k.with(part), s, Input) })
	x.Poison = w.variable(k.with(-1), smt.Bool, Input)
	if x.Object != nil {
		x.Object = w.B.ZExt(w.variable(k.with(-2), smt.BitVec(objectBits-1), Input), objectBits) // any but noObject
	} else if w.mayBeAddress(t) {
		x.basedOn = w.variable(k.with(-2), smt.BitVec(objectBits), Input)
	}
	return x
}

func (w *World) mayBeAddress(t *ir.Type) bool {
	return w.castsIntegers && t.Kind == ir.IntType && t.Bits == w.layout.PointerBits(0)
}

// runOnce runs a loop's body from the state of any iteration.
func (f *frame) runOnce(l *loop) {
	if f.caller != nil {
		unsupported("induction over a loop in a callee")
	}
	b, index := f.B, len(f.Boundaries)
	h := f.heads[index]
	entry := f.arriving(l.header)
	h.entry[f.Side], f.Boundaries, f.mayEnd = entry, append(f.Boundaries, len(f.Choices)), true
	start := edge{taken: b.And(entry.taken, b.Not(h.skipped)), state: entry.state}
	if f.reached = start.taken; h.changes {
		start.memory, start.position = f.anyMemory(index, entry.memory), b.Int(int64(index+1)*2*maxEvents, positionBits)
		f.status = f.forgetStatus(start.taken, start.taken)
		f.forgetRoundingMode(start.taken, fmt.Sprint("rounding mode in loop ", index))
	}
	lanes := slices.Clone(h.current[f.Side])
	for i, partner := range h.partners {
		if f.Side == Source && partner >= 0 {
			lanes[i] = f.reinterpret(h.current[Target][partner], lanes[i].Type)
		}
	}
	for _, phi := range phisOf(l.header) {
		n := f.laneCount(phi.Type)
		start.phis, lanes = append(start.phis, lanes[:n:n]), lanes[n:]
	}
	f.pending[l.header.Index] = []edge{start}
	f.runBlocks(l.blocks, l)
	h.repeats[f.Side] = f.arriving(l.header)
	if f.status.roundingMode != entry.status.roundingMode {
		unsupported("induction over a loop that may change the rounding mode")
	}
	if h.changes && slices.ContainsFunc(f.objects, func(o *object) bool { return o.kind == localObject || o.escapes }) {
		unsupported("induction over a loop that may change locals")
	}
}

// arriving merges the edges into a block.
func (f *frame) arriving(block *ir.Block) arrival {
	edges := f.pending[block.Index]
	if len(edges) == 0 {
		e := edge{taken: f.B.False, state: f.initialState()}
		for _, phi := range phisOf(block) {
			e.phis = append(e.phis, f.fill(phi.Type, func(t *ir.Type, _ int) Lane { return f.poison(t) }))
		}
		return arrival{e, f.status}
	}
	return arrival{f.merge(edges), f.status}
}

func (w *World) anyMemory(loop int, before *memory) *memory {
	return &memory{before: before, forgets: true, rewrite: func(r *reading, at place) (*smt.Term, Lane) {
		cell := r.unknownCell(fmt.Sprint("memory in loop ", loop), objectBits, at)
		cell.Poison = r.unknown(fmt.Sprint("poison in memory in loop ", loop), smt.Bool, at.object, at.offset)
		return r.B.Not(r.isKind(at.object, tableObject)), cell
	}}
}

// loops observes that the runs enter and repeat each loop together, in states that are linked.
func (c *comparison) loops() {
	b := c.B
	for index, h := range c.heads {
		first := len(c.all)
		links := make([]Link, len(h.partners))
		for moment, at := range [][2]arrival{h.entry, h.repeats} {
			source, target := at[Source], at[Target]
			when, from, to := b.And(source.taken, target.taken), slices.Concat(source.phis...), slices.Concat(target.phis...)
			c.agree("value", "path through a loop", b.True, source.taken, target.taken)
			for i, partner := range h.partners {
				if partner >= 0 {
					x, y := c.comparable(from[i], to[partner], c.mayBeAddress(from[i].Type))
					c.observe("value", "phi", when, Value{x}, Value{y})
					links[i].PhiLane = PhiLane{index, i}
					links[i].Differs[moment] = b.And(when, b.Not(x.Poison), b.Not(y.Poison), b.Ne(x.Term, y.Term))
					if moment > 0 && h.namesakes[i] {
						links[i].Differs[moment] = b.False // they may agree once invariants are known
					}
				}
			}
			if h.changes {
				c.agree("call", "number of events", when, b.True, b.Eq(source.position, target.position))
				c.memories(" in a loop", when, source.memory, target.memory, func(*smt.Term) *smt.Term { return b.True })
				c.all = append(c.all, c.compareStatus(source.status, target.status, when, " in a loop")...)
			}
			c.refuseUndef(to)
		}
		for _, o := range c.all[first:] {
			c.refuseUndef(o.Target)
		}
		c.Links = append(c.Links, slices.DeleteFunc(links, func(l Link) bool { return l.Differs[0] == nil })...)
		c.guessInvariants(h)
	}
	if len(c.heads) > 0 && slices.ContainsFunc(c.target.tagged, func(a taggedAccess) bool { return a.mode == writes }) {
		c.taggedAccesses()
	}
}

// taggedAccesses observes that the source too makes each access that the target has alias metadata
// on, with the same metadata. One iteration does not show which accesses overlap.
func (c *comparison) taggedAccesses() {
	b := c.B
	for _, t := range c.target.tagged {
		found := b.False
		for _, s := range c.source.tagged {
			if s.mode == t.mode && slices.Equal(aliasTagsOn(s.in), aliasTagsOn(t.in)) {
				found = b.Or(found, b.And(s.when, b.Eq(s.bytes, t.bytes), c.samePlace(c.placeOf(s.pointer, 1), c.placeOf(t.pointer, 1))))
			}
		}
		c.agree("memory", "alias metadata in a loop", t.when, found, b.True)
	}
}

// refuseUndef ends an induction in which the target carries undef round a loop: it is no one value.
func (c *comparison) refuseUndef(lanes []Lane) {
	if slices.ContainsFunc(lanes, func(x Lane) bool { return x.Marks()&TargetUndef != 0 }) {
		unsupported("induction over undef")
	}
}
