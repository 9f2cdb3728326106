package memory

import (
	"slices"

	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Two objects lie apart if they are ever alive together. The sides share addresses, so the target must
// keep that so for all whose addresses it shows: it could otherwise put one in the other's place.

// A life is what a run does with an object that it makes.
type life struct {
	turns []turn
	// shown holds where the address is looked at, or given away.
	shown *smt.Term
	// markers holds the metadata of its lifetime markers.
	markers []aliasNodes
}

// A turn starts or ends a life, where when holds.
type turn struct {
	number int
	of     *Object
	when   *smt.Term
	starts bool
}

func (r *Run) lifeOf(o *Object) *life {
	if r.lives[o] == nil {
		r.lives[o] = &life{shown: r.B.False}
	}
	return r.lives[o]
}

func (r *Run) noteTurn(o *Object, when *smt.Term, starts bool) {
	l := r.lifeOf(o)
	l.turns = append(l.turns, turn{r.turns, o, r.B.And(r.run.Reached, when), starts})
	r.turns++
}

func (r *Run) showAddress(p val.Lane, when *smt.Term) {
	for _, o := range r.candidates(p.Object) {
		if o.isMade() && o.owners[r.run.Side] {
			l := r.lifeOf(o)
			l.shown = r.B.Or(l.shown, r.B.And(r.run.Reached, when, r.SameObject(p.Object, o.ID)))
		}
	}
}

// liveTogether holds where two objects are both alive at some time.
func (r *Run) liveTogether(x, y *Object) *smt.Term {
	b := r.B
	alive, together := [2]*smt.Term{b.False, b.False}, b.False
	for _, t := range r.turnsOf(x, y) {
		i := val.Btoi(t.of == y)
		if alive[i] = b.Ite(t.when, b.Truth(t.starts), alive[i]); t.starts {
			together = b.Or(together, b.And(t.when, alive[1-i]))
		}
	}
	return together
}

func (c *Comparison) keepLivesTogether() {
	b, source, target := c.B, c.Source, c.Target
	shown := slices.DeleteFunc(source.Made(), func(o *Object) bool { return target.lives[o] == nil || target.lives[o].shown == b.False })
	for i, x := range shown {
		for _, y := range shown[:i] {
			if x.Kind == y.Kind && (x.mortal || y.mortal) && !c.haveSameTurns(x, y) {
				parted := b.And(source.liveTogether(x, y), b.Not(target.liveTogether(x, y)))
				c.distrustIfDefined(b.And(parted, target.lives[x].shown, target.lives[y].shown), "the addresses of objects whose lives only the target keeps apart")
			}
		}
	}
}

// keepInsideLives distrusts an access that metadata lets move past a lifetime marker of its object.
func (c *Comparison) keepInsideLives() {
	for _, o := range c.Target.Made() {
		for _, marker := range c.Target.lifeOf(o).markers {
			for i := range c.Target.Accesses {
				if a := &c.Target.Accesses[i]; c.keptApartBy(marker, a.aliasNodes) != "" {
					c.distrustIfDefined(c.B.And(a.When, c.SameObject(a.at.Object, o.ID)), "metadata about aliasing on a lifetime marker")
				}
			}
		}
	}
}

// haveSameTurns reports whether the lives of two objects start and end alike, and in one order, in both runs.
func (c *Comparison) haveSameTurns(x, y *Object) bool {
	return slices.EqualFunc(c.Source.turnsOf(x, y), c.Target.turnsOf(x, y), func(s, t turn) bool {
		return s.of == t.of && s.when == t.when && s.starts == t.starts
	})
}

func (r *Run) turnsOf(x, y *Object) []turn {
	turns := slices.Concat(r.lifeOf(x).turns, r.lifeOf(y).turns)
	slices.SortFunc(turns, func(s, t turn) int { return s.number - t.number })
	return turns
}

// placeApart adds what mayOverlap has left open, now that the lives and accesses of the objects are known.
func (c *Comparison) placeApart() {
	b, placed := c.B, c.placed[:min(len(c.placed), mostCompared)]
	for i, p := range placed {
		for _, q := range placed[:i] {
			if !p.Type.Equal(q.Type) || c.mayOverlap(p.Object, q.Object) == b.False {
				continue
			}
			for _, run := range []*Run{c.Source, c.Target} {
				c.placePair(run, p, q)
			}
		}
	}
}

func (c *Comparison) placePair(run *Run, p, q val.Lane) {
	b := c.B
	overlap := func() *smt.Term { return b.Not(b.Or(c.SameObject(p.Object, q.Object), run.lieApart(p, q))) }
	for _, x := range c.candidates(p.Object) {
		for _, y := range c.candidates(q.Object) {
			if x == y || run.lives[x] == nil || run.lives[y] == nil {
				continue
			}
			together := b.And(c.SameObject(p.Object, x.ID), c.SameObject(q.Object, y.ID), run.liveTogether(x, y))
			if run == c.Source {
				// Where the target shows both, its own lives decide.
				together = b.And(together, b.Not(b.And(c.Target.lifeOf(x).shown, c.Target.lifeOf(y).shown)))
			}
			if x.Kind == LocalObject && y.Kind == LocalObject && together.Marks&core.OfSource == 0 {
				c.Given(b.Not(b.And(together, overlap())))
			} else {
				c.Doubt(b.And(together, overlap()), "two objects at one address")
			}
		}
	}
	// A noalias argument has contents of its own, wherever it points.
	if borrows := b.Or(c.isKind(p.Object, noaliasObject), c.isKind(q.Object, noaliasObject)); borrows != b.False && c.isLookedInto(p) && c.isLookedInto(q) {
		c.Doubt(b.And(borrows, overlap()), "two objects at one address")
	}
}

// isLookedInto reports whether the contents of a pointer's object may play a part.
func (c *Comparison) isLookedInto(p val.Lane) bool {
	isThere := func(a Access) bool { return a.Pointer.Object == p.Object }
	return c.isKind(p.Object, tableObject) != c.B.False || slices.ContainsFunc(c.Source.Accesses, isThere) || slices.ContainsFunc(c.Target.Accesses, isThere)
}
