package bitblast

import (
	"math/bits"
	"slices"

	"fpverify/smt/internal/sat"
	"fpverify/smt/internal/term"
)

// columns finds the bit-vectors that are only moved, cut, joined and tested for equality, as NaN
// payloads are. Such terms line up in a family, whose columns fall into stretches within which no
// term begins or ends and no constant changes. All that counts of a stretch is which variables agree
// there, so a few free bits can stand for it, and the others repeat the first.
type columns struct {
	members []member // by term ID
	cuts    map[*term.Term][]int
}

// A member's bit 0 lies at offset in its parent. The root speaks for the family.
type member struct {
	parent *term.Term
	offset int
	read   bool // something else is done with the bits
	vars   int
}

// minNarrowed is the width below which there is nothing to gain.
const minNarrowed = 6

func isWord(t *term.Term) bool { return t.Width() > 1 && !t.Sort.IsFloat() }

func (c *columns) root(t *term.Term) (root *term.Term, offset int) {
	for c.members[t.ID].parent != nil {
		m := &c.members[t.ID]
		if above := c.members[m.parent.ID]; above.parent != nil {
			m.parent, m.offset = above.parent, m.offset+above.offset
		}
		t, offset = m.parent, offset+m.offset
	}
	return t, offset
}

// line puts bit 0 of part at offset in whole.
func (c *columns) line(part, whole *term.Term, offset int) {
	p, partAt := c.root(part)
	w, wholeAt := c.root(whole)
	family := &c.members[w.ID]
	if p == w {
		family.read = family.read || partAt != wholeAt+offset
		return
	}
	joined := &c.members[p.ID]
	family.read, family.vars = family.read || joined.read, family.vars+joined.vars
	joined.parent, joined.offset = w, wholeAt+offset-partAt
}

// placements calls place for each argument that t only moves or compares, and reports whether t is
// such an operation.
func placements(t *term.Term, place func(part, whole *term.Term, offset int)) bool {
	switch t.Op {
	case term.OpIte:
		place(t.Args[1], t, 0)
		place(t.Args[2], t, 0)
	case term.OpEq:
		place(t.Args[1], t.Args[0], 0)
	case term.OpExtract:
		place(t, t.Args[0], int(t.Param))
	case term.OpConcat:
		place(t.Args[0], t, t.Args[1].Width())
		place(t.Args[1], t, 0)
	default:
		return t.Op == term.OpVar || t.Op == term.OpConst
	}
	return true
}

func (c *columns) survey(cone []*term.Term, size int) {
	c.members = slices.Grow(c.members[:0], size)[:size]
	clear(c.cuts)
	for _, t := range cone {
		if c.members[t.ID] = (member{}); t.Op == term.OpVar {
			c.members[t.ID].vars = 1
		}
		moved := placements(t, func(part, whole *term.Term, offset int) {
			if isWord(part) && !part.IsConst() {
				c.line(part, whole, offset)
			}
		})
		if !moved {
			c.markRead(t)
			for _, arg := range t.Args {
				c.markRead(arg)
			}
		}
	}
	for _, t := range cone {
		placements(t, c.cut)
		if t.Op == term.OpVar {
			c.cut(t, t, 0)
		}
	}
}

func (c *columns) markRead(t *term.Term) {
	root, _ := c.root(t)
	c.members[root.ID].read = true
}

// cut notes where part begins and ends, and where it changes if it is a constant.
func (c *columns) cut(part, whole *term.Term, offset int) {
	if !isWord(whole) {
		return
	}
	root, start := c.root(whole)
	if start += offset; c.members[root.ID].read {
		return
	}
	if c.cuts == nil {
		c.cuts = map[*term.Term][]int{}
	}
	note := func(at int) {
		if i, found := slices.BinarySearch(c.cuts[root], at); !found {
			c.cuts[root] = slices.Insert(c.cuts[root], i, at)
		}
	}
	note(start)
	note(start + part.Width())
	for i := 1; i < part.Width() && part.IsConst() && !part.IsZero(); i++ {
		if part.Value.Bit(i) != part.Value.Bit(i-1) {
			note(start + i)
		}
	}
}

// freshWord returns the wires of a bit-vector variable.
func (c *Circuit) freshWord(v *term.Term) word {
	root, start := c.columns.root(v)
	family := c.columns.members[root.ID]
	if v.Width() < minNarrowed || family.read {
		return c.fresh(v.Width())
	}
	// There is room for each variable to differ from the others, from all zeros and from all ones.
	free, cuts := bits.Len(uint(family.vars+1)), c.columns.cuts[root]
	w, stretch := c.word(v.Width()), 0
	for i := range w {
		if _, found := slices.BinarySearch(cuts, start+i); found {
			stretch = i
		}
		if i-stretch < free {
			w[i] = c.sat.Var()
		} else {
			w[i] = w[i-1]
		}
	}
	return w
}

// pairwise returns the word of gate(x[i], y[i]). A column that repeats the last costs no lookup.
func (c *Circuit) pairwise(x, y word, gate func(a, b sat.Lit) sat.Lit) word {
	w := c.word(len(x))
	for i := range w {
		if i > 0 && x[i] == x[i-1] && y[i] == y[i-1] {
			w[i] = w[i-1]
		} else {
			w[i] = gate(x[i], y[i])
		}
	}
	return w
}
