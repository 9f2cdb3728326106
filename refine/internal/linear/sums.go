package linear

import (
	"slices"

	"fpverify/smt"
)

// A Rewriter replaces variables, and gives each sum of multiples one spelling. So two ways to compute an
// address give one term, and an equation between sums that differ by a constant is settled.
type Rewriter struct {
	b       *smt.Builder
	replace func(variable *smt.Term) *smt.Term
	done    []*smt.Term // by ID
	sums    map[*smt.Term]termSum
}

// NewRewriter returns one that asks replace about each variable once. An answer of nil keeps it, and any
// other is rewritten in turn.
func NewRewriter(b *smt.Builder, replace func(variable *smt.Term) *smt.Term) *Rewriter {
	return &Rewriter{b: b, replace: replace, sums: map[*smt.Term]termSum{}}
}

// Of returns the rewritten term.
func (r *Rewriter) Of(t *smt.Term) *smt.Term {
	if t.IsConst() {
		return t
	}
	if int(t.ID) >= len(r.done) {
		r.done = append(r.done, make([]*smt.Term, r.b.Size()-len(r.done))...)
	}
	if r.done[t.ID] == nil {
		result := r.rewritten(t)
		r.done[t.ID] = result
	}
	return r.done[t.ID]
}

func (r *Rewriter) rewritten(t *smt.Term) *smt.Term {
	if t.Op == smt.OpVar {
		if other := r.replace(t); other != nil {
			return r.Of(other)
		}
		return t
	}
	var few [4]*smt.Term
	args := few[:0]
	for _, arg := range t.Args {
		args = append(args, r.Of(arg))
		switch {
		case t.Op == smt.OpIte && args[0].IsConst():
			return r.Of(t.Args[2-args[0].Value.Lo])
		case t.Op == smt.OpAnd && args[0] == r.b.False:
			return r.b.False
		}
	}
	if t.Op == smt.OpEq && isWord(args[0]) {
		return r.equation(args[0], args[1])
	}
	if !slices.Equal(args, t.Args) {
		t = r.b.Rebuild(t, args...)
	}
	if isWord(t) && !t.IsConst() {
		return r.spelt(r.sumOf(t), t.Width())
	}
	return t
}

func isWord(t *smt.Term) bool { return !t.Sort.IsFloat() && t.Width() > 1 && t.Width() <= 64 }

// A termSum is a constant and multiples of terms, by their age. It stands for its low bits, which the
// terms have at least as many of.
type termSum struct {
	multiples []multiple
	constant  int64
}

type multiple struct {
	term  *smt.Term
	times int64
}

// plus returns s + k*other at a width.
func (s termSum) plus(k int64, other termSum, width int) termSum {
	wrap := func(n int64) int64 { return n << (64 - width) >> (64 - width) }
	all := termSum{make([]multiple, 0, len(s.multiples)+len(other.multiples)), wrap(s.constant + k*other.constant)}
	for x, y := s.multiples, other.multiples; len(x)+len(y) > 0; {
		var next multiple
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].term.ID < y[0].term.ID:
			next, x = x[0], x[1:]
		case len(x) == 0 || y[0].term != x[0].term:
			next, y = multiple{y[0].term, k * y[0].times}, y[1:]
		default:
			next, x, y = multiple{x[0].term, x[0].times + k*y[0].times}, x[1:], y[1:]
		}
		if next.times = wrap(next.times); next.times != 0 {
			all.multiples = append(all.multiples, next)
		}
	}
	return all
}

func (r *Rewriter) sumOf(t *smt.Term) termSum {
	const mostMultiples = 12
	if t.IsConst() {
		return termSum{}.plus(1, termSum{constant: int64(t.Value.Lo)}, t.Width())
	}
	s, known := r.sums[t]
	if !known {
		if s, known = r.expanded(t); !known || len(s.multiples) > mostMultiples {
			s = termSum{multiples: []multiple{{t, 1}}}
		}
		r.sums[t] = s
	}
	return s
}

func (r *Rewriter) expanded(t *smt.Term) (s termSum, linear bool) {
	if len(t.Args) == 0 {
		return s, false
	}
	x, y, width := t.Args[0], t.Args[len(t.Args)-1], t.Width()
	switch {
	case t.Op == smt.OpAdd:
		return r.sumOf(x).plus(1, r.sumOf(y), width), true
	case t.Op == smt.OpSub:
		return r.sumOf(x).plus(-1, r.sumOf(y), width), true
	case t.Op == smt.OpMul && y.IsConst():
		return s.plus(int64(y.Value.Lo), r.sumOf(x), width), true
	case t.Op == smt.OpShl && y.IsConst() && y.Value.Small(width) < width:
		return s.plus(1<<y.Value.Lo, r.sumOf(x), width), true
	case t.Op == smt.OpExtract && t.Param == 0 && isWord(x):
		whole := r.sumOf(x)
		s = s.plus(1, termSum{constant: whole.constant}, width)
		for _, m := range whole.multiples {
			low := r.b.Extract(m.term, 0, width)
			part := termSum{multiples: []multiple{{low, 1}}}
			if low.Op != smt.OpExtract || low.Args[0] != m.term {
				part = r.sumOf(low)
			}
			s = s.plus(m.times, part, width)
		}
		return s, true
	}
	return s, false
}

func (r *Rewriter) spelt(s termSum, width int) *smt.Term {
	b := r.b
	if len(s.multiples) == 1 && s.multiples[0].times == 1 && s.constant == 0 {
		return s.multiples[0].term
	}
	var all *smt.Term
	for _, m := range s.multiples {
		switch {
		case all == nil:
			all = b.Mul(m.term, b.Int(m.times, width))
		case m.times < 0:
			all = b.Sub(all, b.Mul(m.term, b.Int(-m.times, width)))
		default:
			all = b.Add(all, b.Mul(m.term, b.Int(m.times, width)))
		}
	}
	if all == nil {
		return b.Int(s.constant, width)
	}
	return b.Add(all, b.Int(s.constant, width))
}

// equation compares the difference of two sums with a constant. Two plain terms stay as they are.
func (r *Rewriter) equation(x, y *smt.Term) *smt.Term {
	if x == y {
		return r.b.True
	}
	width := x.Width()
	d := r.sumOf(x).plus(-1, r.sumOf(y), width)
	if len(d.multiples) > 0 && d.multiples[0].times < 0 {
		d = termSum{}.plus(-1, d, width)
	}
	if m := d.multiples; len(m) == 2 && m[0].times == 1 && m[1].times == -1 && d.constant == 0 {
		return r.b.Eq(m[0].term, m[1].term)
	}
	return r.b.Eq(r.spelt(termSum{multiples: d.multiples}, width), r.b.Int(-d.constant, width))
}
