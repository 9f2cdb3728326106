package precondition

import (
	"math/big"
	"slices"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// A span is the magnitudes from lo to hi, of one sign.
type span struct {
	negative bool
	lo, hi   *big.Int
}

func (s span) holds(t span) bool {
	return s.negative == t.negative && s.lo.Cmp(t.lo) <= 0 && t.hi.Cmp(s.hi) <= 0
}

func only(n attempt.Number) span { return span{n.Negative, n.Magnitude, n.Magnitude} }

// A set of numbers is spans that do not touch, in order.
type set []span

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

func (s set) with(more ...span) (union set) {
	all := slices.Concat(s, more)
	slices.SortFunc(all, func(a, b span) int {
		if a.negative == b.negative {
			return a.lo.Cmp(b.lo)
		} else if a.negative {
			return 1
		}
		return -1
	})
	for _, t := range all {
		if last := len(union) - 1; last < 0 || union[last].negative != t.negative || plus(union[last].hi, 1).Cmp(t.lo) < 0 {
			union = append(union, t)
		} else if union[last].hi.Cmp(t.hi) < 0 {
			union[last].hi = t.hi
		}
	}
	return union
}

func (s set) without(gone ...span) set {
	for _, g := range gone {
		var rest set
		for _, t := range s {
			if t.negative != g.negative || t.hi.Cmp(g.lo) < 0 || g.hi.Cmp(t.lo) < 0 {
				rest = append(rest, t)
				continue
			}
			if t.lo.Cmp(g.lo) < 0 {
				rest = append(rest, span{t.negative, t.lo, plus(g.lo, -1)})
			}
			if g.hi.Cmp(t.hi) < 0 {
				rest = append(rest, span{t.negative, plus(g.hi, 1), t.hi})
			}
		}
		s = rest
	}
	return s
}

func (s set) holds(spans ...span) bool {
	return !slices.ContainsFunc(spans, func(t span) bool { return !slices.ContainsFunc(s, func(u span) bool { return u.holds(t) }) })
}

func (s set) equals(t set) bool { return s.holds(t...) && t.holds(s...) }

func (s set) mirrored() (mirror set) {
	for _, t := range s {
		mirror = append(mirror, span{!t.negative, t.lo, t.hi})
	}
	return mirror.with()
}

// Masks of classes, as nofpclass has them.
const (
	nans       = uint64(softfloat.SNaN | softfloat.QNaN)
	infinities = uint64(softfloat.NegInf | softfloat.PosInf)
	zeros      = uint64(softfloat.NegZero | softfloat.PosZero)
	subnormals = uint64(softfloat.NegSubnormal | softfloat.PosSubnormal)
	normals    = uint64(softfloat.NegNormal | softfloat.PosNormal)
	positives  = uint64(softfloat.PosZero | softfloat.PosSubnormal | softfloat.PosNormal | softfloat.PosInf)
)

// classes returns the values of a float type that a mask names.
func classes(t *ir.Type, mask uint64) (s set) {
	f := edit.Format(t.Float)
	normal, inf, quiet := f.MinNormal().Big(), f.Inf().Big(), f.NaN().Big()
	bySize := []span{{lo: new(big.Int), hi: new(big.Int)}, {lo: big.NewInt(1), hi: plus(normal, -1)}, {lo: normal, hi: plus(inf, -1)}, {lo: inf, hi: inf}}
	signalling, quiets := span{lo: plus(inf, 1), hi: plus(quiet, -1)}, span{lo: quiet, hi: softfloat.Mask(f.Width() - 1).Big()}
	add := func(class softfloat.Class, negative bool, t span) {
		if mask&uint64(class) != 0 {
			s = append(s, span{negative, t.lo, t.hi})
		}
	}
	for i, size := range bySize {
		add(softfloat.PosZero<<i, false, size)
		add(softfloat.NegZero>>i, true, size)
	}
	for _, negative := range []bool{false, true} {
		add(softfloat.SNaN, negative, signalling)
		add(softfloat.QNaN, negative, quiets)
	}
	return s.with()
}

// classOf returns the mask of a float's class.
func classOf(n attempt.Number) uint64 {
	f, x := edit.Format(n.Type.Float), softfloat.BitsOf(n.Magnitude)
	if n.Negative {
		x = f.Neg(x)
	}
	return uint64(f.Classify(x))
}

// everything returns all values of a type, and ordered those that are no NaN.
func everything(t *ir.Type) set {
	if t.Kind == ir.FloatType {
		return classes(t, ir.AllClasses)
	}
	least := new(big.Int).Lsh(big.NewInt(1), uint(t.Bits-1))
	return set{{false, new(big.Int), plus(least, -1)}, {true, big.NewInt(1), least}}
}

func ordered(t *ir.Type) set {
	if t.Kind == ir.FloatType {
		return classes(t, ir.AllClasses&^nans)
	}
	return everything(t)
}

// signed returns the floats with one sign bit, NaNs included.
func signed(t *ir.Type, negative bool) set {
	return slices.DeleteFunc(everything(t), func(s span) bool { return s.negative != negative })
}

// within returns the part of s that lies in t.
func (s set) within(t set) set { return s.without(s.without(t...)...) }
