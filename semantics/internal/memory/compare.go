package memory

import (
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
}

// KeepUnseenPromises holds the target to what its accesses and objects mean for code that no run shows.
func (c *Comparison) KeepUnseenPromises() {
	audit := accessAudit{Comparison: c}
	for i := range c.Target.Accesses {
		a := &c.Target.Accesses[i]
		audit.keepTypeTags(a)
		audit.keepOrderings(a)
	}
	audit.keepGroupsOfCalls()
	audit.keepPadding()
	c.keepOffOtherBytes()
	c.keepOffOddBits()
	c.keepLivesTogether()
	c.keepInsideLives()
	c.placeApart()
}

// distrustIfDefined distrusts a run of the target unless that of the source is undefined.
func (c *Comparison) distrustIfDefined(cond *smt.Term, what string) {
	if cond != c.B.False {
		c.Distrust(c.B.And(cond, c.B.Not(c.Source.run.UB)), what)
	}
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

// Memories compares two memories in the objects that are seen.
func (c *Comparison) Memories(moment string, when *smt.Term, source, target *Memory, seen func(*smt.Term) *smt.Term) {
	b := c.B
	if when == b.False {
		return
	}
	for _, key := range differences(source, target) {
		from, to, o := source.get(key), target.get(key), c.byID[key]
		object, alive := c.anyCallersObject(b.Int(0, PositionBits)), when
		if key != callersRegion {
			if o == nil || o.Kind == tableObject || !o.isOwnedBy(core.Source) || !o.isOwnedBy(core.Target) || seen(o.ID) == b.False {
				continue
			}
			object, alive = o.ID, b.And(when, b.Not(c.OrFalse(from.flags)))
			if lives := b.And(alive, seen(o.ID)); o.Kind == heapObject || c.Source.forgets {
				c.Agree("memory", "lifetime of "+o.Name+moment, lives, b.False, c.OrFalse(to.flags))
			}
		}
		if c.Source.forgets || c.Target.forgets {
			grounds := map[*history]*smt.Term{}
			same := b.Eq(c.ground(from.history, object, grounds), c.ground(to.history, object, grounds))
			c.Agree("memory", "loop that last wrote memory"+moment, b.And(alive, seen(object)), b.True, same)
		}
		c.histories(moment, alive, from.history, to.history, seen)
	}
}

// histories compares one region wherever either run has written it.
func (c *Comparison) histories(moment string, when *smt.Term, source, target *history, seen func(*smt.Term) *smt.Term) {
	b, list := c.B, c.newSpots()
	if c.Source.forgets || c.Target.forgets {
		// A leap hides the writes before it, and Memories has both runs make the same one last.
		grounds := map[*smt.Term]map[*history]*smt.Term{}
		list.shows = func(change *history, object *smt.Term, side core.Side) *smt.Term {
			if grounds[object] == nil {
				grounds[object] = map[*history]*smt.Term{}
			}
			last := c.ground([]*history{source, target}[side], object, grounds[object])
			return b.Eq(last, c.ground(change, object, grounds[object]))
		}
	}
	sourceRest, targetRest := c.commonPast(source, target)
	list.add(source, sourceRest, core.Source)
	list.add(target, targetRest, core.Target)
	// The latest come first, since they hide the others: their lanes show best what the source must choose.
	for _, at := range slices.Backward(list.all) {
		when := b.And(when, at.when, seen(at.Object))
		if when == b.False {
			continue
		}
		place, first := "memory at "+at.name+moment, len(c.Observations)
		poison := c.lanes(place, when, source, target, at, view{final: true}, nil)
		if poison != b.False && c.granule > 1 && !c.NoPoisonInputs {
			c.lanes(place+", beside a poison byte,", b.And(when, poison), source, target, at, view{final: true, bytewise: true}, poison)
		}
		if moment == "" && len(c.Observations) > first {
			c.Observations[first].Object, c.Observations[first].Offset = at.Object, c.Source.Offset(at.Place)
		}
		if at.writers[core.Target] && c.Source.forgets {
			c.holdToNoalias(when, source, at)
		}
	}
}

// lanes observes a spot in one view, unless the source is poison there just where it was in another.
// It returns where that is.
func (c *Comparison) lanes(place string, when *smt.Term, source, target *history, at spot, v view, before *smt.Term) *smt.Term {
	read := func(run *Run, h *history, at Place, t *ir.Type) val.Lane {
		r := run.look()
		r.view = v
		return r.Rename(val.Value{r.find(h, at, t)}, r.key, false)[0]
	}
	from := read(c.Source, source, at.Place, at.t)
	if at.probes && from.Marks()&core.SourceChoice != 0 {
		unsupported.Raise("a copy of unknown length, of values that the source chooses")
	}
	if from.Poison == before && c.storeSize(at.t) == c.granule {
		return before
	}
	if from.Poison != before {
		to := read(c.Target, target, at.Place, at.t)
		c.Observe("memory", place, when, val.Value{from}, val.Value{to})
		if b := c.B; c.Source.showsUnwritten && at.writers[core.Target] && from.Poison != b.False && to.Poison != b.False {
			// The source's undef counts as poison so that the target may leave what was there, but no other poison.
			v.literal = true
			gained := b.And(from.Poison, to.Poison, b.Not(read(c.Source, source, at.Place, at.t).Poison))
			if v.literal = false; gained != b.False {
				gained = b.And(gained, b.Not(read(c.Target, nil, at.Place, at.t).Poison))
			}
			if gained != b.False {
				excused := c.Supposing("a copy of memory that was never written may leave poison")
				c.Agree("memory", place, b.And(when, gained, b.Not(excused)), b.False, b.True)
			}
		}
		if b, none := c.B, c.ObjectID(val.NoObject); at.copied && from.BasedOn != nil && to.BasedOn != nil {
			other := b.And(b.Ne(from.BasedOn, to.BasedOn), b.Ne(from.BasedOn, none), b.Ne(to.BasedOn, none))
			c.Distrust(b.And(when, other, b.Not(from.Poison), b.Eq(from.Term, to.Term)), "the object of a pointer that is copied")
		}
	}
	// A lane is poison as soon as one of its granules is, but the others must still agree.
	for i, t := 0, ir.IntOf(8*c.granule); from.Poison != c.B.False && c.granule < c.storeSize(at.t) && i < c.storeSize(at.t); i += c.granule {
		if x := read(c.Source, source, at.plus(int64(i)), t); x.Poison != from.Poison {
			c.Observe("memory", place, c.B.And(when, from.Poison), val.Value{x}, val.Value{read(c.Target, target, at.plus(int64(i)), t)})
		}
	}
	return from.Poison
}

// commonPast returns the latest changes up to which the two histories are known to be the same.
func (c *Comparison) commonPast(source, target *history) (_, _ *history) {
	if !c.OpaqueReads {
		return nil, nil
	}
	versions, from, to := map[*smt.Term]*history{}, c.Source.look(), c.Target.look()
	for h := target; h != nil; h = h.dominator {
		versions[to.version(h)] = h
	}
	for h := source; h != nil; h = h.dominator {
		if same := versions[from.version(h)]; same != nil {
			return h, same
		}
	}
	return nil, nil
}

// holdToNoalias is keepOffOtherBytes for all writes through a noalias argument in a proof by induction:
// another pointer may lead to the bytes.
func (c *Comparison) holdToNoalias(when *smt.Term, source *history, at spot) {
	o := c.objectOf(at.Object)
	if o == nil || o.Kind != noaliasObject || len(c.Target.Events) == 0 && !slices.ContainsFunc(c.Target.Accesses, func(a Access) bool {
		return slices.ContainsFunc(c.regionsOf(a.Pointer.Object), func(w way) bool { return w.key != o.region() && c.Outlives(w.object) != c.B.False })
	}) {
		return
	}
	r, kept := c.Source.look(), c.B.True
	for i := 0; i < c.storeSize(at.t); i += c.granule {
		kept = c.B.And(kept, r.isWritten(source, at.plus(int64(i)), map[*history]*smt.Term{}))
	}
	unheld := c.B.And(when, c.B.Not(kept), c.B.Not(c.isWritable(at.Place, c.bytes(int64(c.storeSize(at.t))))))
	c.Agree("memory", "write through a noalias argument", unheld, c.B.False, c.B.True)
}
