package semantics

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

// control is a frame's progress through its blocks. All paths are followed at once, each under
// its condition.
type control struct {
	pending     [][]edge // by block, the edges taken into it since it last ran
	loops       *scan.Forest
	left        map[*scan.Cycle]*smt.Term // where an iteration so far has left each loop
	merged      []Value                   // by instruction in a loop, its latest value over all iterations
	returns     []edge                    // whose one phi is the result
	entry       edge
	leapsBefore int
}

// An edge is a jump, with the values that it gives to the phis of its target.
type edge struct {
	Taken *smt.Term
	phis  []Value
	memory.State
	passed leapSet
}

func (f *frame) followControl() Value {
	order := f.Fn.Blocks
	f.begin(order[0], edge{Taken: f.Reached, State: f.memory.State, passed: f.run.passed})
	if len(order) > 1 {
		order = f.Fn.ReversePostorder()
		f.loops = scan.FindCycles(f.Fn, order)
		f.Repeats = f.loops != nil
	}
	f.runBlocks(order, nil)
	return f.finish()
}

func (f *frame) begin(block *ir.Block, entry edge) {
	f.entry, f.leapsBefore = entry, len(f.run.leaps)
	f.pending = make([][]edge, len(f.Fn.Blocks))
	f.pending[block.Index] = []edge{entry}
}

// finish goes on from where the function returns, and gives its result.
func (f *frame) finish() Value {
	f.run.passed = f.entry.passed | firstLeaps(len(f.run.leaps))&^firstLeaps(f.leapsBefore)
	if len(f.returns) == 0 {
		f.Reached, f.memory.State = f.B.False, f.entry.State
		return f.Fill(f.Fn.Ret, func(t *ir.Type, _ int) Lane { return f.Poison(t) })
	}
	all := f.merge(f.returns)
	if f.OpaqueReads && len(f.returns) > 1 {
		f.matchJoin(all, f.returns...)
	}
	f.Reached, f.memory.State = all.Taken, all.State
	return all.phis[0]
}

// runBlocks runs the blocks of one iteration of within, or of the function if that is nil.
func (f *frame) runBlocks(blocks []*ir.Block, within *scan.Cycle) {
	for _, block := range blocks {
		switch l := f.loops.Of(block); {
		case l == within:
			f.runBlock(block)
		case l.Header == block && l.Parent == within:
			f.runLoop(l)
		}
	}
}

// entered holds where one of the pending edges into the block is taken.
func (f *frame) entered(block *ir.Block) *smt.Term {
	entered := f.B.False
	for _, e := range f.pending[block.Index] {
		entered = f.B.Or(entered, e.Taken)
	}
	return entered
}

// merge returns the edge that is whichever of some edges into a block is taken.
func (f *frame) merge(edges []edge) edge {
	if len(edges) == 1 {
		return edges[0]
	}
	edges, guards := f.byLeaps(edges)
	common := f.B.True
	if guards == nil && f.world.Induction != nil {
		common, edges = f.factored(edges)
	}
	all := edges[0]
	all.phis = slices.Clone(all.phis)
	for n, e := range edges[1:] {
		guard := e.Taken
		if guards != nil {
			guard = guards[n+1]
		}
		for i, v := range e.phis {
			all.phis[i] = f.ChooseValue(guard, v, all.phis[i])
		}
		all.Taken, all.State, all.passed = f.B.Or(all.Taken, e.Taken), f.memory.ChooseState(guard, e.State, all.State), all.passed|e.passed
	}
	all.Taken = f.B.And(common, all.Taken)
	return all
}

// factored splits off what the conditions of some edges have in common. Their merged values are then the
// same terms however the paths were reached.
func (f *frame) factored(edges []edge) (common *smt.Term, _ []edge) {
	// users lists the edges whose conditions a conjunct is part of. The newest are taken apart first.
	users, work := map[*smt.Term][]int{}, []*smt.Term{}
	add := func(t *smt.Term, of ...int) {
		if at, found := slices.BinarySearchFunc(work, t, func(x, y *smt.Term) int { return int(x.ID - y.ID) }); !found {
			work = slices.Insert(work, at, t)
		}
		users[t] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(users[t], of))))
	}
	common, edges = f.B.True, slices.Clone(edges)
	for i, e := range edges {
		add(e.Taken, i)
		edges[i].Taken = f.B.True
	}
	var own []*smt.Term
	for len(work) > 0 {
		t := work[len(work)-1]
		switch work = work[:len(work)-1]; {
		case len(users[t]) == len(edges):
			common = f.B.And(common, t)
		case t.Op == smt.OpAnd:
			add(t.Args[0], users[t]...)
			add(t.Args[1], users[t]...)
		default:
			own = append(own, t)
		}
	}
	for _, t := range slices.Backward(own) {
		for _, i := range users[t] {
			edges[i].Taken = f.B.And(edges[i].Taken, t)
		}
	}
	return common, edges
}

func (f *frame) runBlock(block *ir.Block) {
	edges := f.pending[block.Index]
	if len(edges) == 0 {
		return
	}
	if f.OpaqueReads && len(edges) > 1 && f.passesOn(block, edges) {
		return
	}
	entry := f.merge(edges)
	f.Reached, f.memory.State, f.run.passed, f.pending[block.Index] = entry.Taken, entry.State, entry.passed, nil
	if f.OpaqueReads && len(edges) > 1 {
		f.matchJoin(entry, edges...)
	}
	last := len(block.Instrs) - 1
	for i, in := range block.Instrs {
		switch {
		case f.Reached == f.B.False:
			return
		case in.Op == "phi" && f.world.isRegrouped(in):
			f.define(in, calls.ApplyMetadata(f.At(in), f.heeding(in, entry.phis[i])))
		case in.Op == "phi":
			s := f.At(in)
			f.define(in, calls.ApplyMetadata(s, f.perturbed(s, s.Flagged(entry.phis[i]))))
		case i == last:
			f.terminate(f.At(in), block)
		default:
			f.step(in)
		}
	}
}

func (f *frame) terminate(s *core.Site, block *ir.Block) {
	b, in := s.B, s.In
	if in.Call == nil {
		calls.ApplyMetadata(s, nil)
	}
	switch in.Op {
	case "ret":
		f.leave(memory.At(s))
	case "invoke":
		calls.Invoke(memory.At(s), func() {
			f.step(in)
			f.jump(s, block, in.Targets[0], b.True)
		}, func() { f.jump(s, block, in.Targets[1], b.True) })
	case "resume":
		calls.Resume(memory.At(s))
	case "unreachable":
		s.Fault(b.True, fault.Unreachable)
	case "br":
		if len(in.Args) == 0 {
			f.jump(s, block, in.Targets[0], b.True)
			return
		}
		cond := condition(s)
		f.jump(s, block, in.Targets[0], cond)
		f.jump(s, block, in.Targets[1], b.Not(cond))
	case "switch":
		value, unmatched := condition(s), b.True
		for i, label := range in.Args[1:] {
			matches := b.Eq(value, s.Use(label)[0].Term)
			f.jump(s, block, in.Targets[i+1], matches)
			unmatched = b.And(unmatched, b.Not(matches))
		}
		f.jump(s, block, in.Targets[0], unmatched)
	default:
		unsupported.Raise("instruction %s", in.Op)
	}
}

// condition returns what a branch tests. It is the same for all uses, or else undefined behaviour.
func condition(s *core.Site) *smt.Term {
	v := s.Use(s.In.Args[0])
	s.RequireDefined(v, "the condition")
	return s.Rename(v, s.Tag(), true)[0].Term
}

func (f *frame) jump(s *core.Site, from, to *ir.Block, cond *smt.Term) {
	e := edge{Taken: s.B.And(s.Reached, cond), State: f.memory.State, passed: f.run.passed}
	// The keys of this jump must not depend on whether an earlier one was possible.
	uses := core.Site{Frame: s.Frame, In: s.In, Key: s.Tag()}
	if e.Taken == s.B.False {
		return
	}
	for _, phi := range to.Instrs {
		if phi.Op != "phi" {
			break
		}
		for i, incoming := range phi.Targets {
			if incoming == from {
				e.phis = append(e.phis, uses.Use(phi.Args[i]))
				break
			}
		}
	}
	f.noteExits(from, to, e.Taken)
	f.run.Jumps = append(f.run.Jumps, Jump{f.Fn, from, to, e.Taken})
	f.pending[to.Index] = append(f.pending[to.Index], e)
}

func (f *frame) leave(s *memory.Site) {
	if s.Fn.Attrs.Has("noreturn") {
		s.Fault(s.B.True, fault.NoreturnReturns)
	}
	v := Value{}
	if len(s.In.Args) > 0 {
		v = s.Use(s.In.Args[0])
		calls.RequireNoNewPoison(s, v)
		v = calls.ApplyAttributes(s, v, s.Fn.RetAttrs, "the result")
		for _, p := range s.Fn.Params {
			if p.Attrs.Has("returned") {
				v = calls.RequireReturned(s, s.Values[p.ID], v)
			}
		}
		calls.KeepResultPromises(s, v)
	}
	f.returns = append(f.returns, edge{s.Reached, []Value{v}, f.memory.State, f.run.passed})
}
