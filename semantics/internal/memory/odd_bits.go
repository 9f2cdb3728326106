package memory

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/smt"
)

// What an access of another type makes of an i1 in memory is not specified, and the reverse is undefined.
// The model gives one fixed answer, so a target may ask only where the source does.
func (c *Comparison) keepOffOddBits() {
	if !slices.ContainsFunc(c.Target.Accesses, func(a Access) bool { return hasOddBits(a.t) }) {
		return
	}
	b := c.B
	inSource := make([]*smt.Term, len(c.Source.Accesses))
	for i := range c.Target.Accesses {
		a, asked := &c.Target.Accesses[i], b.False
		mixed := c.Target.mixesTypes(i)
		if mixed == b.False {
			continue
		}
		for j := range c.Source.Accesses {
			if own := &c.Source.Accesses[j]; own.Mode == attr.Reads && c.mayStandFor(a, own) {
				if inSource[j] == nil {
					inSource[j] = c.Source.mixesTypes(j)
				}
				asked = b.Or(asked, b.And(c.covers(own.at, own.Bytes, a.at), inSource[j]))
			}
		}
		c.distrustIfDefined(b.And(mixed, b.Not(asked)), "the bits that fill up the last byte of an integer")
	}
}

// mixesTypes holds where an access reads what was written as another type, and one of the two has odd bits.
func (r *Run) mixesTypes(index int) *smt.Term {
	a, found := &r.Accesses[index], r.B.False
	for i := 0; i < index && a.Mode == attr.Reads; i++ {
		if w := &r.Accesses[i]; w.Mode == attr.Writes && (hasOddBits(w.t) || hasOddBits(a.t)) && (w.t == nil || a.t == nil || !w.t.Equal(a.t)) {
			r.eachOverlap(w, a, func(overlap *smt.Term) { found = r.B.Or(found, r.B.And(w.When, overlap)) })
		}
	}
	return r.B.And(a.When, found)
}

func hasOddBits(t *ir.Type) bool {
	return t != nil && (t.Kind == ir.IntType && t.Bits%8 != 0 || hasOddBits(t.Elem) || slices.ContainsFunc(t.Fields, hasOddBits))
}
