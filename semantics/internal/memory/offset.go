package memory

import (
	"slices"

	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A form is an offset as a linear sum. Offsets are kept as the terms of their forms, so that two ways
// to compute an address give one term, and a constant distance between two can be read off.
type form struct {
	parts    []part // by the age of their atoms
	constant int64
}

type part struct {
	atom  *smt.Term
	times int64
}

// plus returns f + k*g, in integers of that width.
func (f form) plus(k int64, g form, width int) form {
	if width > 64 {
		unsupported.Raise("arithmetic on a pointer of %d bits", width)
	}
	wrap := func(n int64) int64 { return n << (64 - width) >> (64 - width) }
	sum := form{f.parts, wrap(f.constant + k*g.constant)}
	if len(g.parts) == 0 {
		return sum
	}
	sum.parts = slices.Clone(f.parts)
	for _, p := range g.parts {
		i, found := slices.BinarySearchFunc(sum.parts, p.atom, func(q part, atom *smt.Term) int { return int(q.atom.ID - atom.ID) })
		if !found {
			sum.parts = slices.Insert(sum.parts, i, part{atom: p.atom})
		}
		if sum.parts[i].times = wrap(sum.parts[i].times + k*p.times); sum.parts[i].times == 0 {
			sum.parts = slices.Delete(sum.parts, i, i+1)
		}
	}
	return sum
}

func (f form) term(b *smt.Builder, width int) *smt.Term {
	sum := b.Int(0, width)
	for i, p := range f.parts {
		x := b.Extract(p.atom, 0, width)
		if p.times != 1 {
			x = b.Mul(x, b.Int(p.times, width))
		}
		if i > 0 {
			x = b.Add(sum, x)
		}
		sum = x
	}
	if f.constant == 0 {
		return sum
	}
	return b.Add(sum, b.Int(f.constant, width))
}

// expand returns the form of one operation, given how to find those of its operands.
func expand(op smt.Op, x, y *smt.Term, width int, of func(*smt.Term) form) (f form, linear bool) {
	switch {
	case op == smt.OpAdd:
		return of(x).plus(1, of(y), width), true
	case op == smt.OpSub:
		return of(x).plus(-1, of(y), width), true
	case op == smt.OpMul && y.IsConst():
		return f.plus(of(y).constant, of(x), width), true
	case op == smt.OpShl && y.IsConst() && y.Value.Small(width) < width:
		return f.plus(1<<y.Value.Lo, of(x), width), true
	}
	return f, false
}

// formOf returns the form of an integer. One of more than 64 bits is not taken apart.
func (w *Objects) formOf(t *smt.Term) form {
	const mostParts = 12
	if t.Width() > 64 {
		return form{parts: []part{{t, 1}}}
	}
	if t.IsConst() {
		return form{}.plus(1, form{constant: int64(t.Value.Lo)}, t.Width())
	}
	f, known := w.forms[t]
	if !known {
		if len(t.Args) == 2 {
			f, known = expand(t.Op, t.Args[0], t.Args[1], t.Width(), w.formOf)
		}
		if !known || len(f.parts) > mostParts {
			f = form{parts: []part{{t, 1}}}
		}
		w.forms[t] = f
	}
	return f
}

// indexForm returns the form of an index, extended by its sign to that width. An operation that would
// make the index poison if it wrapped is taken apart, even below an extension.
func (w *Objects) indexForm(index val.Lane, width int) form {
	const deepest = 6
	b, t := w.B, index.Term
	if t.IsConst() || t.Width() > width {
		return w.formOf(b.SExt(t, width))
	}
	poisons := val.Disjuncts(b, index.Poison)
	var extended func(t *smt.Term, signed bool, depth int) form
	extended = func(t *smt.Term, signed bool, depth int) form {
		inner, whole := func(x *smt.Term) form { return extended(x, signed, depth+1) }, t.Width() == width
		signed = signed || whole || !t.IsConst() && slices.Contains(poisons, b.TopBit(t))
		switch {
		case depth == deepest:
		case t.Op == smt.OpSExt && signed:
			return extended(t.Args[0], true, depth+1)
		case t.Op == smt.OpConcat && t.Args[0].IsZero():
			return extended(t.Args[1], false, depth+1)
		default:
			if whole && len(t.Args) == 2 {
				if f, linear := expand(t.Op, t.Args[0], t.Args[1], width, inner); linear {
					return f
				}
			}
			for _, e := range w.ExactWays(t) {
				if e.Signed == signed && (e.Unless == b.False || slices.Contains(poisons, e.Unless)) {
					if f, linear := expand(e.Op, e.X, e.Y, width, inner); linear {
						return f
					}
				}
			}
		}
		if signed {
			return w.formOf(b.SExt(t, width))
		}
		return w.formOf(b.ZExt(t, width))
	}
	return extended(t, true, 0)
}

// A Place is an offset in an object: a base, and a small constant. Its address is a multiple of
// align, or the access is undefined.
type Place struct {
	Object, base *smt.Term
	at           int64
	align        int
}

// margin returns twice the greatest constant that is set apart from an offset.
func margin(width int) int64 { return 1 << (width / 2) }

func (w *Objects) placeOf(p val.Lane, align int) Place {
	f, width, at := w.formOf(p.Term), p.Term.Width(), int64(0)
	if limit := margin(width) / 2; -limit < f.constant && f.constant < limit {
		at, f.constant = f.constant, 0
	}
	if width >= val.OffsetBits || len(f.parts) == 0 && f.constant == 0 {
		return Place{p.Object, w.B.SExt(f.term(w.B, width), val.OffsetBits), at, align}
	}
	// The base of a place in an object lies within the margin of it, so it may be past half of all addresses.
	shifted := f.plus(1, form{constant: -margin(width)}, width).term(w.B, width)
	return Place{p.Object, w.B.Add(w.B.SExt(shifted, val.OffsetBits), w.bytes(margin(width))), at, align}
}

func (at Place) plus(bytes int64) Place {
	if bytes != 0 {
		at.at, at.align = at.at+bytes, int(min(int64(at.align), max(bytes&-bytes, 1)))
	}
	return at
}

// moved returns the place that lies a distance further on, which is a multiple of align.
func (w *Objects) moved(at Place, distance form, align int) Place {
	if len(distance.parts) == 0 && max(distance.constant, -distance.constant) < margin(val.OffsetBits)/2 {
		return at.plus(distance.constant)
	}
	offset := w.formAt(at).plus(1, distance, val.OffsetBits).term(w.B, val.OffsetBits)
	return w.placeOf(val.Lane{Object: at.Object, Term: offset}, min(at.align, align))
}

// armOf returns a place as it is where the choice of its object takes operand 1 or 2.
func (w *Objects) armOf(at Place, arm int) Place {
	offset := w.formAt(at)
	for _, p := range offset.parts {
		if p.atom.Op == smt.OpIte && p.atom.Args[0] == at.Object.Args[0] {
			offset = offset.plus(-1, form{parts: []part{p}}, val.OffsetBits).plus(p.times, w.formOf(p.atom.Args[arm]), val.OffsetBits)
		}
	}
	return w.placeOf(val.Lane{Object: at.Object.Args[arm], Term: offset.term(w.B, val.OffsetBits)}, at.align)
}

func (w *Objects) formAt(at Place) form {
	return w.formOf(at.base).plus(1, form{constant: at.at}, val.OffsetBits)
}

// Offset returns a place's offset in its object.
func (w *Objects) Offset(at Place) *smt.Term { return w.formAt(at).term(w.B, val.OffsetBits) }

// distance returns how far y lies after x.
func (w *Objects) distance(x, y Place) form { return w.formAt(y).plus(-1, w.formAt(x), val.OffsetBits) }

// equals returns the condition that a distance is some constant. It is one term for both orders of
// the two places.
func (w *Objects) equals(distance form) func(int64) *smt.Term {
	b, sign := w.B, int64(1)
	if len(distance.parts) > 0 && distance.parts[0].times < 0 {
		sign = -1
	}
	open := form{}.plus(sign, form{parts: distance.parts}, val.OffsetBits).term(b, val.OffsetBits)
	return func(n int64) *smt.Term { return b.Eq(open, b.Int(sign*(n-distance.constant), val.OffsetBits)) }
}

// covers holds where a place lies in the bytes from start on.
func (w *Objects) covers(start Place, length *smt.Term, at Place) *smt.Term {
	if same := w.SameObject(start.Object, at.Object); same != w.B.False {
		return w.B.And(same, w.B.ULess(w.distance(start, at).term(w.B, val.OffsetBits), length))
	}
	return w.B.False
}

func (w *Objects) bytes(n int64) *smt.Term { return w.B.Int(n, val.OffsetBits) }

// smallSize returns a number of bytes if it is a constant that a place can be moved by.
func smallSize(n *smt.Term) (int64, bool) {
	const limit = 1 << 30
	size := n.Value.Small(limit)
	return int64(size), n.IsConst() && size < limit
}
