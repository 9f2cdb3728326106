package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// control is a frame's progress through its blocks. All paths are followed at once, each under
// its condition.
type control struct {
	pending  [][]edge // by block, the edges taken into it since it last ran
	loops    *loopForest
	merged   []Value // by instruction in a loop, its latest value over all iterations
	result   Value
	returned edge
}

// An edge is a jump, with the values that it gives to the phis of its target.
type edge struct {
	taken *smt.Term
	phis  []Value
	state
}

func (f *frame) followControl() Value {
	f.returned = edge{taken: f.B.False, state: f.state}
	f.pending = make([][]edge, len(f.fn.Blocks))
	f.pending[0] = []edge{{taken: f.reached, state: f.state}}
	order := f.fn.Blocks
	if len(order) > 1 {
		order = f.fn.ReversePostorder()
		f.loops = findLoops(f.fn, order)
	}
	f.runBlocks(order, nil)
	f.reached, f.state = f.returned.taken, f.returned.state
	if f.result == nil {
		return f.fill(f.fn.Ret, func(t *ir.Type, _ int) Lane { return f.poison(t) })
	}
	return f.result
}

// runBlocks runs the blocks of one iteration of within, or of the function if that is nil.
func (f *frame) runBlocks(blocks []*ir.Block, within *loop) {
	for _, block := range blocks {
		switch l := f.loops.of(block); {
		case l == within:
			f.runBlock(block)
		case l.header == block && l.parent == within:
			f.runLoop(l)
		}
	}
}

// entered holds where one of the pending edges into the block is taken.
func (f *frame) entered(block *ir.Block) *smt.Term {
	entered := f.B.False
	for _, e := range f.pending[block.Index] {
		entered = f.B.Or(entered, e.taken)
	}
	return entered
}

// merge returns the edge that is whichever of some edges into a block is taken.
func (w *World) merge(edges []edge) edge {
	all := edges[0]
	all.phis = slices.Clone(all.phis)
	for _, e := range edges[1:] {
		for i, v := range e.phis {
			all.phis[i] = w.chooseValue(e.taken, v, all.phis[i])
		}
		all.taken, all.state = w.B.Or(all.taken, e.taken), w.chooseState(e.taken, e.state, all.state)
	}
	return all
}

func (f *frame) runBlock(block *ir.Block) {
	edges := f.pending[block.Index]
	if len(edges) == 0 {
		return
	}
	entry := f.merge(edges)
	f.reached, f.state, f.pending[block.Index] = entry.taken, entry.state, nil
	last := len(block.Instrs) - 1
	for i, in := range block.Instrs {
		switch {
		case f.reached == f.B.False:
			return
		case in.Op == "phi":
			s := f.at(in)
			f.define(in, s.applyMetadata(s.flagged(entry.phis[i])))
		case i == last:
			f.at(in).terminate(block)
		default:
			f.step(in)
		}
	}
}

func (s *site) terminate(block *ir.Block) {
	b, in := s.B, s.in
	s.applyMetadata(nil)
	switch in.Op {
	case "ret":
		s.leave()
	case "unreachable":
		s.fault(b.True, "unreachable is reached")
	case "br":
		if len(in.Args) == 0 {
			s.jump(block, in.Targets[0], b.True)
			return
		}
		cond := s.condition()
		s.jump(block, in.Targets[0], cond)
		s.jump(block, in.Targets[1], b.Not(cond))
	case "switch":
		value, unmatched := s.condition(), b.True
		for i, label := range in.Args[1:] {
			matches := b.Eq(value, s.use(label)[0].Term)
			s.jump(block, in.Targets[i+1], matches)
			unmatched = b.And(unmatched, b.Not(matches))
		}
		s.jump(block, in.Targets[0], unmatched)
	default:
		unsupported("instruction %s", in.Op)
	}
}

// condition returns what a branch tests. It is the same for all uses, or else undefined behaviour.
func (s *site) condition() *smt.Term {
	v := s.use(s.in.Args[0])
	s.requireDefined(v, "the condition")
	return s.rename(v, s.tag(), true)[0].Term
}

func (s *site) jump(from, to *ir.Block, cond *smt.Term) {
	e := edge{taken: s.B.And(s.reached, cond), state: s.state}
	// The keys of this jump must not depend on whether an earlier one was possible.
	uses := site{frame: s.frame, in: s.in, key: s.tag()}
	if e.taken == s.B.False {
		return
	}
	for _, phi := range to.Instrs {
		if phi.Op != "phi" {
			break
		}
		for i, incoming := range phi.Targets {
			if incoming == from {
				e.phis = append(e.phis, uses.use(phi.Args[i]))
				break
			}
		}
	}
	s.noteExits(from, to, e.taken)
	s.pending[to.Index] = append(s.pending[to.Index], e)
}

func (s *site) leave() {
	if s.fn.Attrs.Has("noreturn") {
		s.breakPromise(s.B.True, "a noreturn function returns")
	}
	v := Value{}
	if len(s.in.Args) > 0 {
		v = s.applyAttributes(s.use(s.in.Args[0]), s.fn.RetAttrs, "the result")
		for _, p := range s.fn.Params {
			if p.Attrs.Has("returned") {
				s.requireReturned(s.values[p.ID], v)
			}
		}
		s.keepResultPromises(v)
	}
	left := s.state
	if s.result != nil {
		v, left = s.chooseValue(s.reached, v, s.result), s.chooseState(s.reached, left, s.returned.state)
	}
	s.result, s.returned = v, edge{taken: s.B.Or(s.returned.taken, s.reached), state: left}
}
