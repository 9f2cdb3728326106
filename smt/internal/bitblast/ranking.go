package bitblast

import (
	"cmp"
	"math/bits"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

// Mark returns the magnitude of x in quad precision, which holds every format.
func Mark(f softfloat.Format, x softfloat.Bits) softfloat.Bits {
	m, _ := softfloat.Quad.Convert(f, f.Abs(x), softfloat.NearestEven)
	return m
}

// CompareMarks orders magnitudes.
func CompareMarks(x, y softfloat.Bits) int {
	return cmp.Or(cmp.Compare(x.Hi, y.Hi), cmp.Compare(x.Lo, y.Lo))
}

// marksOf adds the magnitudes of the constants, and the bounds of the classes, and sorts them.
func marksOf(cone []*term.Term, marks []softfloat.Bits) []softfloat.Bits {
	marks = append(marks, softfloat.Bits{}, softfloat.Quad.Inf())
	var last term.Sort
	for _, t := range cone {
		if !t.Sort.IsFloat() {
			continue
		}
		f := t.Format()
		if t.Sort != last {
			marks, last = append(marks, Mark(f, f.MinNormal())), t.Sort
		}
		if t.IsConst() && !f.IsNaN(t.Value.Bits) {
			marks = append(marks, Mark(f, t.Value.Bits))
		}
	}
	slices.SortFunc(marks, CompareMarks)
	return slices.Compact(marks)
}

// A ranking stands in for magnitudes where a query never reads their bits, so that only their
// order counts. A rank's high bits number the greatest mark that is not above the magnitude. Its
// low bits are zero on the mark, and have room above it for every free float to differ. So each
// real assignment has ranks in the same order, and double costs no more than half.
type ranking struct {
	marks        []softfloat.Bits
	shift, width int
	known        map[softfloat.Format][]hole
}

// A hole is a mark, or the interval above it, that has no value of some format.
type hole struct {
	mark  int
	above bool
}

func newRanking(marks []softfloat.Bits, cone []*term.Term) *ranking {
	free := 1
	for _, t := range cone {
		if t.Sort.IsFloat() && (t.Op == term.OpVar || t.Op == term.OpApply || t.Op.IsArithmetic()) {
			free++
		}
	}
	shift := bits.Len(uint(max(1, free-1)))
	return &ranking{marks, shift, shift + bits.Len(uint(len(marks)-1)), map[softfloat.Format][]hole{}}
}

func (r *ranking) of(mark softfloat.Bits) int {
	i, found := slices.BinarySearchFunc(r.marks, mark, CompareMarks)
	if !found {
		panic("circuit: a constant has no rank")
	}
	return i << r.shift
}

func (r *ranking) holes(f softfloat.Format) []hole {
	holes, ok := r.known[f]
	if ok {
		return holes
	}
	for i, mark := range r.marks[:len(r.marks)-1] {
		if _, flags := f.Convert(softfloat.Quad, mark, softfloat.TowardZero); flags&softfloat.Inexact != 0 {
			holes = append(holes, hole{i, false})
		}
		if _, _, ok := inside(f, mark, r.marks[i+1]); !ok {
			holes = append(holes, hole{i, true})
		}
	}
	r.known[f] = holes
	return holes
}

// inside returns the least and greatest values of f strictly between two marks.
func inside(f softfloat.Format, low, high softfloat.Bits) (least, greatest softfloat.Bits, ok bool) {
	least, _ = f.Convert(softfloat.Quad, low, softfloat.Downward)
	greatest, _ = f.Convert(softfloat.Quad, high, softfloat.Upward)
	least, greatest = f.NextUp(least), f.NextDown(greatest)
	return least, greatest, !f.Less(greatest, least)
}

type rankedTerm struct {
	term     *term.Term
	rank     int
	negative bool
}

// realize gives the terms values in the order of their ranks, as far as it can.
func (r *ranking) realize(terms []rankedTerm, m *term.Model) (crowded []softfloat.Bits) {
	slices.SortStableFunc(terms, func(x, y rankedTerm) int { return x.rank - y.rank })
	var place func(terms []rankedTerm, low, high softfloat.Bits)
	place = func(terms []rankedTerm, low, high softfloat.Bits) {
		if len(terms) == 0 {
			return
		}
		rank := terms[len(terms)/2].rank
		start, end := run(terms, rank, rank+1)
		f := softfloat.Quad
		for _, t := range terms[start:end] {
			f.Exp, f.Prec = min(f.Exp, t.term.Format().Exp), min(f.Prec, t.term.Format().Prec)
		}
		value := low
		if least, greatest, ok := inside(f, low, high); ok {
			value = Mark(f, simplest(f, least, greatest))
		} else {
			crowded = append(crowded, low, high)
		}
		assign(terms[start:end], value, m)
		place(terms[:start], low, value)
		place(terms[end:], value, high)
	}
	for len(terms) > 0 {
		mark := terms[0].rank >> r.shift
		above, end := run(terms, mark<<r.shift+1, (mark+1)<<r.shift)
		assign(terms[:above], r.marks[mark], m)
		if above < end {
			place(terms[above:end], r.marks[mark], r.marks[mark+1])
		}
		terms = terms[end:]
	}
	return crowded
}

// run returns the bounds of the terms whose ranks are at least low and below high.
func run(terms []rankedTerm, low, high int) (start, end int) {
	byRank := func(t rankedTerm, rank int) int { return t.rank - rank }
	start, _ = slices.BinarySearchFunc(terms, low, byRank)
	end, _ = slices.BinarySearchFunc(terms, high, byRank)
	return start, end
}

func assign(terms []rankedTerm, mark softfloat.Bits, m *term.Model) {
	for _, t := range terms {
		f := t.term.Format()
		x, _ := f.Convert(softfloat.Quad, mark, softfloat.NearestEven)
		if t.negative {
			x = f.Neg(x)
		}
		m.Vars[t.term] = term.Value{Bits: x}
	}
}

// simplest returns a value of few digits from least to greatest, near 1 if there is a choice.
func simplest(f softfloat.Format, least, greatest softfloat.Bits) softfloat.Bits {
	fraction := softfloat.Mask(f.Prec - 1)
	floor := func(x, mask softfloat.Bits) softfloat.Bits { return x.Xor(x.And(mask)) }
	power := f.One()
	if power.Less(least) {
		power = floor(least.Add(fraction), fraction)
	} else if greatest.Less(power) {
		power = floor(greatest, fraction)
	}
	if !power.Less(least) && !greatest.Less(power) {
		return power
	}
	return floor(greatest, softfloat.Mask(max(0, least.Xor(greatest).Len()-1)))
}
