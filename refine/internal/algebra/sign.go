package algebra

import "slices"

// A domain says what the roots, logarithms and powers met so far mean for the signs of variables.
// The source's tell what may be assumed, and the target's must follow from that.
type domain struct {
	inTarget bool
	learned  bool // a sign has been settled, so earlier normal forms are out of date
	// positiveBase is set once a step has needed the base of a power not to be negative.
	positiveBase bool
	// settledFrom is the argument that the last sign has come from.
	settledFrom *monomial
}

// signOf returns the sign of v, in terms of the signs that are not settled.
func (f *field) signOf(v *variable) term {
	return f.settled(f.single(factor{v: v, signed: true}), func(v *variable) *term { return v.sign })
}

// settled replaces each sign in a product of signs by the one that known gives for it.
func (f *field) settled(signs term, known func(*variable) *term) term {
	result := term{signs.number, f.one}
	for _, x := range signs.factors {
		next := f.single(x)
		if sign := known(x.v); sign != nil {
			next = f.settled(*sign, known)
		}
		result = f.product(result, next)
	}
	return result
}

func (f *field) usually(signs term) term {
	return f.settled(signs, func(v *variable) *term {
		if v.sign != nil {
			return v.sign
		}
		return v.usualSign
	})
}

func (f *field) valueOf(v *variable) term {
	return f.product(f.single(factor{v: v, power: 1}), f.signOf(v))
}

// positive marks a variable that is never negative.
func (f *field) positive(v *variable) *variable {
	v.sign = &term{f.unit, f.one}
	return v
}

// split returns a term as a magnitude, a product of signs, and the logarithm of the signs that are
// raised to a variable power.
func (f *field) split(t term) (magnitude, signs term, logSigns polynomial) {
	var sizes, signed []factor
	for _, x := range t.factors {
		sizes, signed = append(sizes, factor{v: x.v, power: x.power}), append(signed, factor{v: x.v, signed: x.signed})
	}
	var exponent polynomial
	for _, part := range t.exponent() {
		if part.hasLogSign() {
			logSigns = append(logSigns, part)
		} else {
			exponent = append(exponent, part)
		}
	}
	magnitude = f.product(term{t.abs(), f.monomial(sizes, nil)}, f.exp(exponent))
	return magnitude, term{exactly(float64(t.mid.Sign())), f.monomial(signed, nil)}, logSigns
}

func (m *monomial) hasLogSign() bool {
	return slices.ContainsFunc(m.factors, func(x factor) bool { return x.v.kind == logSignKind })
}

func (f *field) isOne(t term) bool { return t.monomial == f.one && t.isOne() }

// solve returns a variable of a product of signs, and the sign for it that makes the product 1.
func (f *field) solve(signs term) (*variable, *term) {
	if len(signs.factors) == 0 {
		giveUp()
	}
	last := signs.factors[len(signs.factors)-1]
	rest := f.product(signs, f.single(last))
	return last.v, &rest
}

// nonNegative returns the magnitude of the argument of a root or a logarithm.
func (f *field) nonNegative(t term) term {
	magnitude, signs, logSigns := f.split(t)
	signs = f.settled(signs, func(v *variable) *term { return v.sign })
	switch {
	case f.settlesNothing:
	case !f.inTarget:
		if !f.isOne(signs) && logSigns == nil {
			v, sign := f.solve(signs)
			v.sign, f.learned, f.settledFrom = sign, true, t.monomial
		}
	case logSigns != nil || !f.isOne(f.usually(signs)):
		giveUp()
	case !f.isOne(signs):
		f.positiveBase = true
	}
	return magnitude
}

// baseOfPower notes the sign of a base whose exponent is not constant.
func (f *field) baseOfPower(signs term, integral bool) {
	switch signs = f.usually(signs); {
	case f.isOne(signs), f.settlesNothing:
	case f.inTarget:
		if !integral {
			giveUp()
		}
	case len(signs.factors) > 0:
		v, sign := f.solve(signs)
		v.usualSign = sign
	}
}
