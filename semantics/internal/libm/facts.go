package libm

import (
	"fpverify/internal/float/softfloat"
	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// This file holds what is known of libm's inexact functions without any assumption: the special
// values of C's Annex F, and each result's sign and range. A test holds the true values to them.

// A parity says how a function treats its argument's sign.
type parity uint8

const (
	neither parity = iota
	even
	odd
)

// A fact bounds a function's result where its argument is, or is below, some value. A bound is a
// number, "max" or "min" for the extremes of the normal values, or "x" for the argument.
type fact struct {
	relation, argument string
	least, greatest    string
}

func factAt(x, y string) fact                  { return fact{"=", x, y, y} }
func factBelow(x, least, greatest string) fact { return fact{"<", x, least, greatest} }
func factElse(least, greatest string) fact     { return fact{"", "", least, greatest} }

// factsOf returns the facts on a function of one argument, or nil. The first that applies counts.
// Those of an even or odd function are about the argument's magnitude.
func factsOf(name string) (parity, []fact) {
	const halfPi, pi = "1.5708", "3.1416"
	at, below, otherwise := factAt, factBelow, factElse
	zero, inf, nan := at("0", "0"), at("inf", "inf"), otherwise("nan", "nan")
	switch name {
	case "exp", "exp2", "exp10":
		return neither, []fact{at("-inf", "0"), at("0", "1"), inf, below("0", "0", "1"), otherwise("1", "inf")}
	case "expm1":
		return neither, []fact{at("-inf", "-1"), at("0", "x"), inf, below("0", "-1", "-0"), otherwise("0", "inf")}
	case "log", "log2", "log10":
		return neither, []fact{at("0", "-inf"), at("1", "0"), inf, below("0", "nan", "nan"), below("1", "-max", "-min"), otherwise("min", "max")}
	case "log1p":
		return neither, []fact{at("-1", "-inf"), at("0", "x"), inf, below("-1", "nan", "nan"), below("0", "-max", "-0"), otherwise("0", "max")}
	case "sin", "sinpi":
		return odd, []fact{zero, below("inf", "-1", "1"), nan}
	case "cos", "cospi":
		return even, []fact{at("0", "1"), below("inf", "-1", "1"), nan}
	case "tan":
		return odd, []fact{zero, below("inf", "-huge", "huge"), nan}
	case "asin":
		return odd, []fact{zero, below("1", "0", halfPi), {"=", "1", "1", halfPi}, nan}
	case "acos":
		return neither, []fact{at("1", "0"), below("-1", "nan", "nan"), below("1", "0", pi), nan}
	case "atan":
		return odd, []fact{zero, otherwise("0", halfPi)}
	case "sinh":
		return odd, []fact{zero, inf, otherwise("0", "inf")}
	case "cosh":
		return even, []fact{at("0", "1"), inf, otherwise("1", "inf")}
	case "tanh", "erf":
		return odd, []fact{zero, at("inf", "1"), otherwise("0", "1")}
	case "asinh":
		return odd, []fact{zero, inf, otherwise("0", "max")}
	case "acosh":
		return neither, []fact{at("1", "0"), inf, below("1", "nan", "nan"), otherwise("0", "max")}
	case "atanh":
		return odd, []fact{zero, at("1", "inf"), below("1", "0", "max"), nan}
	case "cbrt":
		return odd, []fact{zero, inf, otherwise("min", "max")}
	}
	return neither, nil
}

// An estimate gives a function's value where no fact fixes it. It is asked for only if needed.
type estimate func() *smt.Term

// unless returns special where cond holds, and else the estimate.
func unless(w *core.World, cond, special *smt.Term, e estimate) *smt.Term {
	if cond == w.B.True {
		return special
	}
	return w.B.Ite(cond, special, e())
}

// unaryFacts returns a function's value at x. The estimate is that at |x| if it has a parity.
func unaryFacts(w *core.World, name string, x *smt.Term, m softfloat.Mode, e estimate) *smt.Term {
	b, argument := w.B, x
	symmetry, facts := factsOf(name)
	if symmetry != neither {
		argument = b.FAbs(x)
	}
	if raw := e; symmetry == odd && name != "sinpi" && smt.Symmetric(m) && m != softfloat.TowardZero {
		// No float but zero is a root. A directed rounding may still take the least subnormal to zero.
		e = func() *smt.Term {
			return b.Ite(b.Is(raw(), smt.Zero|smt.NaN), b.Number(x.Format(), softfloat.Bits{Lo: 1}), raw())
		}
	}
	var from func(facts []fact) *smt.Term
	from = func(facts []fact) *smt.Term {
		f, applies := facts[0], b.True
		switch f.relation {
		case "=":
			applies = b.FEqual(argument, w.Literal(x, f.argument))
		case "<":
			applies = b.FLess(argument, w.Literal(x, f.argument))
		}
		if applies == b.False {
			return from(facts[1:])
		}
		value := w.Literal(x, f.least)
		if f.least != f.greatest {
			value = w.Between(e(), value, w.Literal(x, f.greatest))
		}
		return unless(w, applies, value, func() *smt.Term { return from(facts[1:]) })
	}
	return unless(w, b.IsNaN(x), w.Literal(x, "nan"), func() *smt.Term {
		y := from(facts)
		if symmetry == odd {
			y = b.WithSign(y, b.Xor(b.Sign(y), b.Sign(x)))
		}
		return y
	})
}

// An exponent is what the facts on a power need to know of it.
type exponent struct{ zero, negative, odd, infinite, fractional, nan *smt.Term }

func exponentOf(w *core.World, y *smt.Term) exponent {
	b := w.B
	if !y.Sort.IsFloat() {
		return exponent{b.IsZero(y), b.TopBit(y), b.Bit(y, 0), b.False, b.False, b.False}
	}
	fractional := func(x *smt.Term) *smt.Term {
		return b.And(b.Is(x, smt.Finite), b.Not(b.FEqual(b.Round(x, softfloat.TowardZero), x)))
	}
	half := b.FMul(y, w.Literal(y, "0.5"), softfloat.NearestEven)
	return exponent{b.Is(y, smt.Zero), b.Sign(y), b.And(b.Not(fractional(y)), fractional(half)), b.Is(y, smt.Inf), fractional(y), b.IsNaN(y)}
}

// powerFacts returns pow(x, y), or powi(x, y) for an integer y, with every NaN read as quiet.
func powerFacts(w *core.World, x, y *smt.Term, e estimate) *smt.Term {
	b, n, size := w.B, exponentOf(w, y), w.B.FAbs(x)
	zero, one, inf := w.Literal(x, "0"), w.Literal(x, "1"), w.Literal(x, "inf")
	undefined := b.Or(b.IsNaN(x), n.nan, b.And(n.fractional, b.Is(x, softfloat.NegNormal|softfloat.NegSubnormal)))
	grows := b.Xor(b.FLess(one, size), n.negative)
	magnitude := func() *smt.Term {
		return unless(w, b.Or(b.Is(x, smt.Zero|smt.Inf), n.infinite), b.Ite(grows, inf, zero), func() *smt.Term {
			return b.Ite(grows, w.Between(e(), one, inf), w.Between(e(), zero, one))
		})
	}
	return unless(w, b.Or(n.zero, b.FEqual(x, one)), one, func() *smt.Term {
		return unless(w, undefined, w.Literal(x, "nan"), func() *smt.Term {
			return b.WithSign(unless(w, b.FEqual(size, one), one, magnitude), b.And(b.Sign(x), n.odd))
		})
	})
}

// atan2Facts returns atan2(y, x), which has the sign of y.
func atan2Facts(s *core.Site, y, x *smt.Term, e estimate) *smt.Term {
	b, f := s.B, x.Format()
	zero, onAxis := s.Literal(x, "0"), b.Or(b.Is(y, smt.Zero), b.And(b.Is(y, smt.Finite), b.Is(x, smt.Inf)))
	if s.Rounding != softfloat.NearestEven {
		onAxis = b.And(onAxis, b.Not(b.Sign(x)))
	}
	pi, _, _ := f.Parse("0x1.921fb54442d18469898cc51701b839a2p1")
	return unless(s.World, b.Not(b.Ordered(x, y)), s.Literal(x, "nan"), func() *smt.Term {
		angle := unless(s.World, onAxis, b.Ite(b.Sign(x), b.Number(f, pi), zero), func() *smt.Term { return s.Between(e(), zero, s.Literal(x, "3.1416")) })
		return b.WithSign(angle, b.Sign(y))
	})
}

// hypotFacts returns the hypotenuse of a long and a short side, neither of them negative.
func hypotFacts(w *core.World, long, short *smt.Term, e estimate) *smt.Term {
	b, inf := w.B, w.Literal(long, "inf")
	return unless(w, b.Or(b.Is(long, smt.Inf), b.Is(short, smt.Inf)), inf, func() *smt.Term {
		return unless(w, b.Not(b.Ordered(long, short)), w.Literal(long, "nan"), func() *smt.Term {
			return unless(w, b.Is(short, smt.Zero), long, func() *smt.Term { return w.Between(e(), long, inf) })
		})
	})
}
