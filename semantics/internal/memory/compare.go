package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Comparison gathers what must agree between two runs beside their results.
type Comparison struct {
	*Objects
	Source, Target *Run
	Observations   []core.Observation
	readings       int
}

// Agree adds an observation that two conditions are the same.
func (c *Comparison) Agree(kind, place string, when, source, target *smt.Term) {
	if source != target {
		c.Observe(kind, place, when, val.Value{c.Integer(source)}, val.Value{c.Integer(target)})
	}
}

func (c *Comparison) Observe(kind, place string, when *smt.Term, source, target val.Value) {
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
	c.Observations = append(c.Observations, core.Observation{Kind: kind, Place: place, When: when, Type: t, Source: source, Target: target})
}

// A spot is a place that one of the runs writes.
type spot struct {
	Place
	t      *ir.Type
	When   *smt.Term
	name   string
	probes bool // it stands for each cell of a range of unknown length
}

// Memories compares two memories wherever either has been written, in the objects that are seen.
func (c *Comparison) Memories(moment string, when *smt.Term, source, target *Memory, seen func(*smt.Term) *smt.Term) {
	if when == c.B.False {
		return
	}
	sourceRest, targetRest := c.parallelStores(moment, when, source, target, seen)
	// The latest come first, since they hide the others: their lanes show best what the source must choose.
	for _, at := range slices.Backward(c.Written(seen, sourceRest, targetRest)) {
		place := "memory at " + at.name + moment
		when := c.B.And(when, at.When, seen(at.Object), c.B.Not(c.isKind(at.Object, tableObject)))
		from, pieced := c.read(c.Source, source, at.Place, at.t)
		to, _ := c.read(c.Target, target, at.Place, at.t)
		if at.probes && from.Marks()&core.SourceChoice != 0 {
			unsupported.Raise("a copy of unknown length, of values that the source chooses")
		}
		c.Observe("memory", place, when, val.Value{from}, val.Value{to})
		// A lane is poison as soon as one of its cells is, but the others must still agree.
		for i := 0; pieced && i < c.storeSize(at.t); i += c.granule {
			cell := ir.IntOf(8 * c.granule)
			x, _ := c.read(c.Source, source, c.plus(at.Place, i), cell)
			y, _ := c.read(c.Target, target, c.plus(at.Place, i), cell)
			c.Observe("memory", place, c.B.And(when, from.Poison), val.Value{x}, val.Value{y})
		}
	}
}

// parallelStores compares the last stores of two memories for as long as they go to the same places:
// each pair must agree unless a later one hides it. It returns the memories before those stores.
func (c *Comparison) parallelStores(moment string, when *smt.Term, source, target *Memory, seen func(*smt.Term) *smt.Term) (_, _ *Memory) {
	b := c.B
	var later []*Memory
	for ; source != nil && target != nil && source.stored != nil && target.stored != nil; source, target = source.before, target.before {
		size := c.storeSize(source.stored.Type)
		if c.samePlace(source.at, target.at) != b.True || source.when != target.when || size != c.storeSize(target.stored.Type) {
			break
		}
		shown := b.And(when, source.when, seen(source.at.Object))
		for _, m := range later {
			if c.SameObject(m.at.Object, source.at.Object) != b.False && (c.storeSize(m.stored.Type) != size || !c.meetsWhole(m.at, source.at, size)) {
				return source, target
			}
			shown = b.And(shown, b.Not(b.And(m.when, c.samePlace(m.at, source.at))))
		}
		if later = append(later, source); len(later) > maxListedCells {
			break
		}
		x, y := c.Comparable(*source.stored, *target.stored, false)
		c.readings++
		c.Observe("memory", "memory at "+source.name+moment, shown, c.Source.run.UseAgain(val.Value{x}, -c.readings), c.Target.run.UseAgain(val.Value{y}, -c.readings))
	}
	return source, target
}

// Comparable returns two lanes of one size in one type: a pointer if either is or may become one.
func (c *Comparison) Comparable(source, target val.Lane, mayBeAddress bool) (val.Lane, val.Lane) {
	t := source.Type
	switch {
	case source.Object != nil:
	case target.Object != nil, target.IsFloat(), t.Bits%8 != 0 && target.Type.Bits > t.Bits:
		t = target.Type
	case mayBeAddress:
		t = ir.PointerOf(0)
	}
	return c.Source.Reinterpret(source, t), c.Target.Reinterpret(target, t)
}

func (c *Comparison) read(run *Run, m *Memory, at Place, t *ir.Type) (x val.Lane, pieced bool) {
	c.readings++
	k := core.RunKey.With(int(run.run.Side), c.readings, -4)
	r := &Reading{Site: &Site{&core.Site{Frame: &core.Frame{Run: run.run}}, run}, key: k}
	return r.Rename(val.Value{r.lane(m, at, t)}, k, false)[0], r.pieced
}

// maxListedCells is the length up to which a range is compared cell by cell.
const maxListedCells = 256

// Written lists the places that the runs changed on the way to their memories.
func (c *Comparison) Written(seen func(*smt.Term) *smt.Term, latest ...*Memory) (spots []spot) {
	b, visited, index := c.B, map[*Memory]bool{nil: true}, map[string]int{}
	add := func(at spot) {
		k := fmt.Sprint(at.Object.ID, at.Offset.ID, at.align, at.t)
		if i, ok := index[k]; ok {
			spots[i].When = b.Or(spots[i].When, at.When)
			return
		}
		index[k], spots = len(spots), append(spots, at)
	}
	cell := ir.IntOf(8 * c.granule)
	var visit func(m *Memory)
	visit = func(m *Memory) {
		if visited[m] || m.forgets {
			return
		}
		visited[m] = true
		visit(m.before)
		visit(m.other)
		switch {
		case m.name == "" || seen(m.at.Object) == b.False:
		case m.stored != nil:
			add(spot{m.at, m.stored.Type, m.reached, m.name, false})
		case m.length.IsConst() && m.length.Value.Lo <= maxListedCells*uint64(c.granule):
			for i := 0; i < int(m.length.Value.Lo); i += c.granule {
				add(spot{c.plus(m.at, i), cell, m.reached, m.name, false})
			}
		default:
			delta := scaled(b, c.Unknown("the cell that is compared", smt.BitVec(val.OffsetBits)), c.granule)
			at := Place{m.at.Object, b.Add(m.at.Offset, delta), c.granule}
			add(spot{at, cell, b.And(m.reached, b.ULess(delta, m.length)), m.name, true})
		}
	}
	for _, m := range latest {
		visit(m)
	}
	return spots
}

// TaggedAccesses observes that the source too makes each access that the target has alias metadata
// on, with the same metadata. One iteration does not show which accesses overlap.
func (c *Comparison) TaggedAccesses() {
	b := c.B
	for _, t := range c.Target.Tagged {
		found := b.False
		for _, s := range c.Source.Tagged {
			if s.Mode == t.Mode && slices.Equal(AliasTagsOn(s.in), AliasTagsOn(t.in)) {
				found = b.Or(found, b.And(s.When, b.Eq(s.bytes, t.bytes), c.samePlace(c.placeOf(s.Pointer, 1), c.placeOf(t.Pointer, 1))))
			}
		}
		c.Agree("memory", "alias metadata in a loop", t.When, found, b.True)
	}
}
