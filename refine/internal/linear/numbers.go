package linear

import (
	"fmt"
	"slices"
)

// A number is linear piece by piece. The conditions of its pieces exclude each other, and one holds.
type number []piece

type piece struct {
	when literal
	form
}

// maxPieces is the length past which a number gets a variable of its own.
const maxPieces = 6

func plain(f form) number { return number{{always, f}} }

func constant(n integer) number { return plain(form{constant: n}) }

// isConstant reports whether the number is one constant, which is then that of its first piece.
func (n number) isConstant() bool { return len(n) == 1 && len(n[0].sum) == 0 }

// with adds a piece.
func (s *solver) with(n number, when literal, f form) number {
	if s.settled(when) == never {
		return n
	}
	for i, p := range n {
		if p.constant == f.constant && slices.Equal(p.sum, f.sum) {
			n[i].when = s.or(p.when, when)
			return n
		}
	}
	return append(n, piece{when, f})
}

// each returns the number that f makes of each piece.
func (s *solver) each(n number, f func(form) number) (all number) {
	for _, p := range n {
		if s.settled(p.when) != never {
			for _, q := range f(p.form) {
				all = s.with(all, s.and(p.when, q.when), q.form)
			}
		}
	}
	return s.tidied(all)
}

func (s *solver) tidied(n number) number {
	switch {
	case len(n) == 0: // the assertions are absurd
		return constant(integer{})
	case len(n) == 1:
		return plain(n[0].form)
	case len(n) <= maxPieces:
		return n
	}
	low, high := s.interval(n[0].form)
	grain := valueBits
	for _, p := range n {
		least, greatest := s.interval(p.form)
		if least.less(low) {
			low = least
		}
		if high.less(greatest) {
			high = greatest
		}
		for grain = min(grain, grainOf(p.sum)); p.constant.floor(grain) != p.constant; {
			grain--
		}
	}
	v := single(s.bounded(low, high, grain, func(m *model) integer { return s.numberIn(m, n) }))
	for _, p := range n {
		s.assert(s.or(p.when.not(), s.isZero(v.plus(-1, p.form))))
	}
	return plain(v)
}

// bounded is newVariable within the limit on values.
func (s *solver) bounded(low, high integer, grain int, extend func(*model) integer) *variable {
	if !low.within(valueBits) || !high.within(valueBits) || grain > valueBits {
		panic(tooLarge{})
	}
	return s.newVariable(low.floor(grain), high.floor(grain), grain, extend)
}

func (s *solver) numberIn(m *model, n number) integer {
	for _, p := range n[1:] {
		if s.holdsIn(m, p.when) {
			return s.valueIn(m, p.form)
		}
	}
	return s.valueIn(m, n[0].form)
}

// sum returns x + k*y.
func (s *solver) sum(x number, k int64, y number) number {
	return s.each(x, func(f form) number { return s.each(y, func(g form) number { return plain(f.plus(k, g)) }) })
}

func (s *solver) choice(cond literal, x, y number) (all number) {
	for _, p := range x {
		all = s.with(all, s.and(cond, p.when), p.form)
	}
	for _, p := range y {
		all = s.with(all, s.and(cond.not(), p.when), p.form)
	}
	return s.tidied(all)
}

// where returns the literal that a test of the number's form gives.
func (s *solver) where(n number, test func(form) literal) literal {
	found := never
	for _, p := range n {
		if s.settled(p.when) != never {
			found = s.or(found, s.and(p.when, test(p.form)))
		}
	}
	return found
}

// wrapped returns the number from start up to start + 2^width that is congruent to n modulo 2^width.
func (s *solver) wrapped(n number, width int, start integer) number {
	return s.each(n, func(f form) (all number) {
		f, low, high := s.narrowed(f, width)
		reached := always
		for offset := low.minus(start).floor(width); !high.less(start.plus(offset)); offset = offset.plus(power(width)) {
			below := s.atMostZero(f.shifted(small(1).minus(start).minus(offset).minus(power(width))))
			all, reached = s.with(all, s.and(reached, below), f.shifted(offset.neg())), below.not()
		}
		return all
	})
}

// divisible returns the literal that n is a multiple of 2^width.
func (s *solver) divisible(n number, width int) literal {
	return s.where(n, func(f form) literal {
		f, low, high := s.narrowed(f, width)
		found := never
		for multiple := high.floor(width); !multiple.less(low); multiple = multiple.minus(power(width)) {
			found = s.or(found, s.isZero(f.shifted(multiple.neg())))
		}
		return found
	})
}

// narrowed is nearZero with the bounds of its result.
func (s *solver) narrowed(f form, width int) (_ form, low, high integer) {
	f = s.nearZero(f, width)
	if low, high = s.interval(f); !high.minus(low).within(width + 1) {
		panic(tooLarge{}) // the solver has stopped taking assertions
	}
	return f, low, high
}

// nearZero returns a form that is congruent to f modulo 2^width, and spans at most twice that. Forms
// that differ by a constant share the multiple that is taken off, so their atoms share a variable.
func (s *solver) nearZero(f form, width int) form {
	if low, high := s.interval(f); high.minus(low).less(power(width)) && grainOf(f.sum) < width && !hasMultiple(f.sum, width) {
		return f
	}
	f = f.modulo(width)
	low, high := s.interval(f)
	if high.minus(low).within(width + 1) {
		return f
	}
	sign := int64(1)
	if f.sum[0].k < 0 {
		sign = -1
	}
	base := form{sum: f.sum}.times(sign)
	key := fmt.Sprint(width, " ", keyOf(base.sum))
	rest, known := s.remainders[key]
	if !known {
		if width <= maxScaledBits {
			rest = base.plus(-1<<width, s.quotient(base, 1<<width))
		} else {
			low, high = s.interval(base)
			rest = base.plus(-1, single(s.bounded(low, high, width, func(m *model) integer { return s.valueIn(m, base).floor(width) })))
			s.confine(rest, power(width))
		}
		s.remainders[key] = rest
	}
	return rest.times(sign).shifted(f.constant)
}

func hasMultiple(sum []addend, width int) bool {
	return slices.ContainsFunc(sum, func(a addend) bool { return grainOf([]addend{a}) >= width })
}

// maxScaledBits is the width up to which a multiple is a coefficient times a variable, and so can be
// divided again. A greater one is a coarse variable, which keeps the tableau's coefficients small.
const maxScaledBits = 16

// confine asserts that a form lies from zero up to a limit. Its atoms are made whatever is known, so
// that interval can rely on them.
func (s *solver) confine(f form, limit integer) {
	if len(f.sum) > 0 {
		s.assert(s.atom(f.sum, limit.minus(small(1)).minus(f.constant)))
		s.assert(s.atom(f.sum, small(-1).minus(f.constant)).not())
	}
}

// quotient divides by a positive constant, rounding down.
func (s *solver) quotient(f form, divisor int64) form {
	if !slices.ContainsFunc(f.sum, func(a addend) bool { return a.k%divisor != 0 }) {
		whole := form{slices.Clone(f.sum), f.constant.over(divisor)}
		for i := range whole.sum {
			whole.sum[i].k /= divisor
		}
		return whole
	}
	key := fmt.Sprint("/", divisor, f.constant, keyOf(f.sum))
	q, known := s.remainders[key]
	if !known {
		low, high := s.interval(f)
		q = single(s.bounded(low.over(divisor), high.over(divisor), 0, func(m *model) integer { return s.valueIn(m, f).over(divisor) }))
		s.confine(f.plus(-divisor, q), small(divisor))
		s.remainders[key] = q
	}
	return q
}

// shiftedRight divides by 2^amount, rounding down.
func (s *solver) shiftedRight(n number, amount int) number {
	return s.each(n, func(f form) (all number) {
		low, high := s.interval(f)
		if !high.floor(amount).minus(low.floor(amount)).less(power(amount + 1)) {
			if amount >= factorBits {
				panic(tooLarge{})
			}
			exact := s.sum(plain(f), -1, s.wrapped(plain(f), amount, integer{}))
			return s.each(exact, func(f form) number { return plain(s.quotient(f, 1<<amount)) })
		}
		least := fromBig(low.big().Rsh(low.big(), uint(amount)))
		below := s.atMostZero(f.shifted(small(1).minus(low.floor(amount)).minus(power(amount))))
		return s.choice(below, constant(least), constant(least.plus(small(1))))
	})
}

// times multiplies two numbers modulo 2^width. A product of variables is a variable of which only
// the range is known.
func (s *solver) times(x, y number, width int) number {
	scaled := func(f form, k integer) form {
		if len(f.sum) == 0 {
			return form{constant: product(f.constant, k).centred(width)}
		}
		if !k.within(factorBits) {
			panic(tooLarge{})
		}
		return f.times(int64(k[0]))
	}
	return s.each(x, func(f form) number {
		return s.each(y, func(g form) number {
			f, g := f.modulo(width), g.modulo(width)
			all := scaled(form{constant: f.constant}, g.constant).plus(1, scaled(form{sum: f.sum}, g.constant)).plus(1, scaled(form{sum: g.sum}, f.constant))
			for _, a := range f.sum {
				for _, b := range g.sum {
					all = all.plus(multiply(a.k, b.k, factorBits), single(s.monomial(a.v, b.v)))
				}
			}
			return plain(all)
		})
	})
}

func (s *solver) monomial(x, y *variable) *variable {
	key := [2]int{min(x.id, y.id), max(x.id, y.id)}
	if s.monomials[key] == nil {
		var corners []integer
		for _, a := range x.bounds {
			for _, b := range y.bounds {
				if !a.value.within(valueBits/2) || !b.value.within(valueBits/2) {
					panic(tooLarge{})
				}
				corners = append(corners, product(a.value, b.value))
			}
		}
		slices.SortFunc(corners, func(a, b integer) int { return a.big().Cmp(b.big()) })
		s.monomials[key] = s.bounded(corners[0], corners[3], x.grain+y.grain, func(m *model) integer {
			return product(s.valueIn(m, single(x)), s.valueIn(m, single(y)))
		})
	}
	return s.monomials[key]
}
