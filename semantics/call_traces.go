package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// A history is what a run has done that later code, or the comparison of two runs, looks back on.
type history struct {
	events  []*event
	escaped []escape
	tagged  []taggedAccess
	// unwinding is how the run is left by an exception from a call that is no event.
	unwinding edge
	// mayEnd is set if the run may end without returning and without undefined behaviour.
	mayEnd bool
	// The work done, for the limits on it.
	executed, readingSteps int
}

// HasEvents reports whether the run may call an unknown function or make a volatile access.
func (r *Run) HasEvents() bool { return len(r.events) > 0 }

// Acts holds where the run has an event, or changes the caller's memory, errno or the exception flags.
func (r *Run) Acts() *smt.Term {
	b := r.B
	acts := b.Not(b.IsZero(r.errnoOf(r.status).Term))
	for _, raised := range r.status.promised {
		acts = b.Or(acts, r.orFalse(raised))
	}
	for _, e := range r.events {
		acts = b.Or(acts, e.reached)
	}
	for _, at := range (&comparison{World: r.World}).written(r.outlives, r.memory) {
		acts = b.Or(acts, b.And(at.when, r.outlives(at.object)))
	}
	return acts
}

// A comparison gathers what must agree between two runs beside their results.
type comparison struct {
	*World
	source, target *Run
	all            []Observation
	readings       int
}

// agree adds an observation that two conditions are the same.
func (c *comparison) agree(kind, place string, when, source, target *smt.Term) {
	if source != target {
		c.all = append(c.all, Observation{kind, place, when, ir.IntOf(1), Value{c.integer(source)}, Value{c.integer(target)}})
	}
}

func (c *comparison) observe(kind, place string, when *smt.Term, source, target Value) {
	if when == c.B.False || len(source) == 0 {
		return
	}
	t := source[0].Type
	if len(source) > 1 {
		t = &ir.Type{Kind: ir.StructType}
		for _, x := range source {
			t.Fields = append(t.Fields, x.Type)
		}
	}
	c.all = append(c.all, Observation{kind, place, when, t, source, target})
}

// effects compares the events of the runs, and the memory that they leave.
func (c *comparison) effects() {
	b, source, target := c.B, c.source, c.target
	followed := b.Not(target.Cut)
	matched := make([]*smt.Term, len(target.events))
	for j := range matched {
		matched[j] = b.False
	}
	for _, s := range source.events {
		found := b.False
		for j, t := range target.events {
			if s.kind != t.kind {
				continue
			}
			if together := b.Eq(s.position, t.position); together != b.False {
				found, matched[j] = b.Or(found, b.And(t.reached, together)), b.Or(matched[j], b.And(s.reached, together))
				c.events(s, t, b.And(s.reached, t.reached, together))
			}
		}
		c.agree("call", "decision to make "+s.name+" here", b.And(s.reached, followed), s.reached, found)
	}
	for j, t := range target.events {
		c.agree("call", "decision to make "+t.name+" here", t.reached, matched[j], t.reached)
	}
	if source.mayEnd || target.mayEnd {
		c.agree("call", "decision to return", followed, source.Returns, target.Returns)
		c.agree("call", "decision to unwind", followed, source.unwinding.taken, target.unwinding.taken)
		c.memories(" on unwinding", b.And(source.unwinding.taken, target.unwinding.taken), source.unwinding.memory, target.unwinding.memory, source.outlives)
	}
	c.memories("", b.And(source.Returns, target.Returns), source.memory, target.memory, source.outlives)
	for _, o := range c.objects {
		if o.escapes {
			c.doubt(b.Xor(c.among(source.escaped, o.id), c.among(target.escaped, o.id)), "whether "+o.name+" escapes")
		}
	}
}

// leaveWhere notes that an exception leaves the function without an event that shows its memory.
func (s *site) leaveWhere(cond *smt.Term) {
	cond = s.B.And(s.reached, cond)
	s.unwinding = edge{taken: s.B.Or(s.unwinding.taken, cond), state: s.chooseState(cond, s.state, s.unwinding.state)}
}

// outlives holds where the caller can see an object after the call.
func (w *World) outlives(id *smt.Term) *smt.Term {
	return w.B.Not(w.isKind(id, localObject, byvalObject))
}

func (c *comparison) events(s, t *event, when *smt.Term) {
	for i, arg := range s.args {
		c.observe("call", fmt.Sprintf("argument %d of %s", i+1, s.name), when, arg, t.args[i])
	}
	if s.sees != nil {
		b := c.B
		sees := func(id *smt.Term) *smt.Term { return b.And(s.sees(id), b.Not(c.isDead(s.state, id))) }
		c.memories(" during "+s.name, when, s.memory, t.memory, sees)
		for _, o := range c.objects {
			if o.escapes {
				c.agree("memory", "lifetime of "+o.name+" during "+s.name, b.And(when, sees(o.id)), b.False, c.isDead(t.state, o.id))
			}
		}
		c.all = append(c.all, c.compareStatus(s.status, t.status, c.B.And(when, s.seesStatus), " during "+s.name)...)
	}
}

// A spot is a place that one of the runs writes.
type spot struct {
	place
	t      *ir.Type
	when   *smt.Term
	name   string
	probes bool // it stands for each cell of a range of unknown length
}

// memories compares two memories wherever either has been written, in the objects that are seen.
func (c *comparison) memories(moment string, when *smt.Term, source, target *memory, seen func(*smt.Term) *smt.Term) {
	if when == c.B.False {
		return
	}
	sourceRest, targetRest := c.parallelStores(moment, when, source, target, seen)
	// The latest come first, since they hide the others: their lanes show best what the source must choose.
	for _, at := range slices.Backward(c.written(seen, sourceRest, targetRest)) {
		place := "memory at " + at.name + moment
		when := c.B.And(when, at.when, seen(at.object), c.B.Not(c.isKind(at.object, tableObject)))
		from, pieced := c.read(c.source, source, at.place, at.t)
		to, _ := c.read(c.target, target, at.place, at.t)
		if at.probes && from.Marks()&SourceChoice != 0 {
			unsupported("a copy of unknown length, of values that the source chooses")
		}
		c.observe("memory", place, when, Value{from}, Value{to})
		// A lane is poison as soon as one of its cells is, but the others must still agree.
		for i := 0; pieced && i < c.storeSize(at.t); i += c.granule {
			cell := ir.IntOf(8 * c.granule)
			x, _ := c.read(c.source, source, c.plus(at.place, i), cell)
			y, _ := c.read(c.target, target, c.plus(at.place, i), cell)
			c.observe("memory", place, c.B.And(when, from.Poison), Value{x}, Value{y})
		}
	}
}

// parallelStores compares the last stores of two memories for as long as they go to the same places:
// each pair must agree unless a later one hides it. It returns the memories before those stores.
func (c *comparison) parallelStores(moment string, when *smt.Term, source, target *memory, seen func(*smt.Term) *smt.Term) (_, _ *memory) {
	b := c.B
	var later []*memory
	for ; source != nil && target != nil && source.stored != nil && target.stored != nil; source, target = source.before, target.before {
		size := c.storeSize(source.stored.Type)
		if c.samePlace(source.at, target.at) != b.True || source.when != target.when || size != c.storeSize(target.stored.Type) {
			break
		}
		shown := b.And(when, source.when, seen(source.at.object))
		for _, m := range later {
			if c.sameObject(m.at.object, source.at.object) != b.False && (c.storeSize(m.stored.Type) != size || !c.meetsWhole(m.at, source.at, size)) {
				return source, target
			}
			shown = b.And(shown, b.Not(b.And(m.when, c.samePlace(m.at, source.at))))
		}
		if later = append(later, source); len(later) > maxListedCells {
			break
		}
		x, y := c.comparable(*source.stored, *target.stored, false)
		c.readings++
		c.observe("memory", "memory at "+source.name+moment, shown, c.source.useAgain(Value{x}, -c.readings), c.target.useAgain(Value{y}, -c.readings))
	}
	return source, target
}

// comparable returns two lanes of one size in one type: a pointer if either is or may become one.
func (c *comparison) comparable(source, target Lane, mayBeAddress bool) (Lane, Lane) {
	t := source.Type
	switch {
	case source.Object != nil:
	case target.Object != nil, target.IsFloat(), t.Bits%8 != 0 && target.Type.Bits > t.Bits:
		t = target.Type
	case mayBeAddress:
		t = ir.PointerOf(0)
	}
	return c.source.reinterpret(source, t), c.target.reinterpret(target, t)
}

func (c *comparison) read(run *Run, m *memory, at place, t *ir.Type) (x Lane, pieced bool) {
	c.readings++
	k := runKey.with(int(run.Side), c.readings, -4)
	r := &reading{site: &site{frame: &frame{Run: run}}, key: k}
	return r.rename(Value{r.lane(m, at, t)}, k, false)[0], r.pieced
}

// maxListedCells is the length up to which a range is compared cell by cell.
const maxListedCells = 256

// written lists the places that the runs changed on the way to their memories.
func (c *comparison) written(seen func(*smt.Term) *smt.Term, latest ...*memory) (spots []spot) {
	b, visited, index := c.B, map[*memory]bool{nil: true}, map[string]int{}
	add := func(at spot) {
		k := fmt.Sprint(at.object.ID, at.offset.ID, at.align, at.t)
		if i, ok := index[k]; ok {
			spots[i].when = b.Or(spots[i].when, at.when)
			return
		}
		index[k], spots = len(spots), append(spots, at)
	}
	cell := ir.IntOf(8 * c.granule)
	var visit func(m *memory)
	visit = func(m *memory) {
		if visited[m] || m.forgets {
			return
		}
		visited[m] = true
		visit(m.before)
		visit(m.other)
		switch {
		case m.name == "" || seen(m.at.object) == b.False:
		case m.stored != nil:
			add(spot{m.at, m.stored.Type, m.reached, m.name, false})
		case m.length.IsConst() && m.length.Value.Lo <= maxListedCells*uint64(c.granule):
			for i := 0; i < int(m.length.Value.Lo); i += c.granule {
				add(spot{c.plus(m.at, i), cell, m.reached, m.name, false})
			}
		default:
			delta := scaled(b, c.unknown("the cell that is compared", smt.BitVec(offsetBits)), c.granule)
			at := place{m.at.object, b.Add(m.at.offset, delta), c.granule}
			add(spot{at, cell, b.And(m.reached, b.ULess(delta, m.length)), m.name, true})
		}
	}
	for _, m := range latest {
		visit(m)
	}
	return spots
}
