package algebra

import (
	"math"
	"math/big"
	"slices"
)

// asTerm returns p as one term, in which a sum is a variable.
func (f *field) asTerm(p polynomial) term {
	switch p = p.pruned(); len(p) {
	case 0:
		giveUp()
	case 1:
		return p[0]
	}
	defer f.keepBooks()()
	lead := term{p[0].number, f.one}
	p = f.mul(p, f.constant(f.inverse(lead.number)))
	v := f.variable(variable{kind: sumKind, args: []polynomial{p}})
	if f.hasNoNegativeTerm(p) {
		f.positive(v)
	}
	return f.product(lead, f.valueOf(v))
}

func (f *field) hasNoNegativeTerm(p polynomial) bool {
	return !slices.ContainsFunc(p, func(t term) bool {
		_, signs, logSigns := f.split(t)
		return !f.isOne(signs) || logSigns != nil
	})
}

func (f *field) abs(p polynomial) polynomial {
	if len(p) == 0 {
		return nil
	}
	magnitude, _, _ := f.split(f.asTerm(p))
	return polynomial{magnitude}
}

// logOfMagnitude returns the logarithm of a term that has no signs.
func (f *field) logOfMagnitude(t term) polynomial {
	terms := slices.Concat(f.constant(f.logOf(t.number)), t.exponent())
	for _, x := range t.factors {
		terms = append(terms, f.product(term{exactly(x.power), f.one}, f.valueOf(f.variable(variable{kind: logKind, of: x.v}))))
	}
	return f.collect(terms)
}

func (f *field) log(p polynomial) polynomial { return f.logOfMagnitude(f.nonNegative(f.asTerm(p))) }

// exp returns e to the power of p. Constants, and constant multiples of logarithms, leave the
// exponent as far as they can, so that each value has one form.
func (f *field) exp(p polynomial) term {
	result := term{f.unit, f.one}
	var rest polynomial
	for _, t := range p.pruned() {
		switch log := f.logarithmIn(t.monomial); {
		case t.monomial == f.one:
			result.number = f.times(result.number, f.expOf(t.number))
			continue
		case log != nil:
			var power term
			power, t.number = f.wholePower(log, t.number)
			result = f.product(result, power)
		}
		// The error of a fold must not change whether a negative base is raised to an odd power.
		if t.hasLogSign() && t.radius != nil && t.radius.Cmp(big.NewFloat(0.25)) >= 0 {
			giveUp()
		}
		if !t.mayBeZero() {
			rest = append(rest, t)
		}
	}
	if rest == nil {
		return result
	}
	return term{result.number, f.monomial(result.factors, f.variable(variable{kind: expKind, args: []polynomial{rest}}))}
}

// logarithmIn returns the logarithm that m is, or nil.
func (f *field) logarithmIn(m *monomial) *variable {
	for _, x := range m.factors {
		if (x.v.kind == logKind || x.v.kind == logSignKind) && f.valueOf(x.v).monomial == m {
			return x.v
		}
	}
	return nil
}

// wholePower splits exp(c * log) into a plain power and what is left of c.
func (f *field) wholePower(log *variable, c number) (power term, rest number) {
	unit := f.valueOf(log).number
	k, _ := f.times(c, unit).mid.Float64()
	if math.Abs(k) > maxPower {
		giveUp()
	}
	if log.kind == logKind {
		k = math.Floor(k*powerSteps+0.5) / powerSteps
		power = f.single(factor{v: log.of, power: k})
	} else if k, power = math.Floor(k+0.5), (term{f.unit, f.one}); math.Mod(k, 2) != 0 {
		if power.number = f.unit.neg(); log.of != nil {
			power = f.signOf(log.of)
		}
	}
	// What is left of an exponent is no more exact than the whole, which is what gets folded.
	mayBeFolded := f.folder == bothSides || f.folding == withinBounds && (f.inTarget || f.folder == sourceAlone)
	if rest = f.plus(c, f.times(exactly(-k), unit)); rest.radius == nil && rest.mid.Sign() != 0 && mayBeFolded {
		rest, f.hasSlack = rest.widened(f.halfUlp, c.mid), true
	}
	return power, rest
}

func (f *field) pow(p, exponent polynomial) polynomial {
	exponent = exponent.pruned()
	switch {
	case len(exponent) == 0:
		return f.constant(f.unit)
	case len(exponent) == 1 && exponent[0].monomial == f.one:
		if n, ok := f.integerNear(exponent[0].number); ok {
			return f.integerPower(p, n)
		}
		return polynomial{f.exp(f.mul(exponent, f.log(p)))}
	}
	magnitude, signs, log := f.split(f.asTerm(p))
	integral := f.isIntegral(exponent)
	f.baseOfPower(signs, integral)
	// LLVM merges a power of a power, which needs a positive base. No target may bring in that need.
	if log != nil && !integral {
		if f.positiveBase = true; f.inTarget {
			giveUp()
		}
	}
	if !integral {
		f.noteMixedBase(signs)
	}
	logSign := func(v *variable) term { return f.valueOf(f.positive(f.variable(variable{kind: logSignKind, of: v}))) }
	if signs.mid.Sign() < 0 {
		log = append(log, logSign(nil))
	}
	for _, x := range signs.factors {
		log = append(log, logSign(x.v))
	}
	return polynomial{f.exp(f.mul(exponent, f.add(log, f.logOfMagnitude(magnitude))))}
}

// noteMixedBase gives up at the third product of signs whose exponent may be no integer. The formal
// logarithms of two negative factors do not cancel, and from three such bases on that can flip a
// sign: at x = y = z = -1, pow(x*y, a) * pow(x*z, a) * pow(y*z, a) is not pow(x*y*z, 2*a) for a = 1/2.
func (f *field) noteMixedBase(signs term) {
	isMixed := len(signs.factors) > 1 || len(signs.factors) == 1 && signs.mid.Sign() < 0
	isKnown := func(t term) bool { return t.monomial == signs.monomial && t.mid.Sign() == signs.mid.Sign() }
	if isMixed && !slices.ContainsFunc(f.mixedBases, isKnown) {
		if len(f.mixedBases) == 2 {
			giveUp()
		}
		f.mixedBases = append(f.mixedBases, signs)
	}
}

func (f *field) cubeRoot(p polynomial) polynomial {
	magnitude, signs, logSigns := f.split(f.asTerm(p))
	if logSigns != nil {
		giveUp()
	}
	done := f.keepBooks()
	third := f.inverse(exactly(3))
	if done(); f.folding == inResults && f.inTarget {
		third = third.widened(f.halfUlp, third.mid)
	}
	return polynomial{f.product(signs, f.exp(f.mul(f.constant(third), f.logOfMagnitude(magnitude))))}
}

func (f *field) integerNear(c number) (int64, bool) {
	x, _ := c.mid.Float64()
	x = math.Round(x)
	if math.Abs(x) > maxPower {
		giveUp()
	}
	return int64(x), f.near(c, exactly(x))
}

// isIntegral reports whether p is an integer for all values of its variables.
func (f *field) isIntegral(p polynomial) bool {
	return !slices.ContainsFunc(p, func(t term) bool {
		return !t.mid.IsInt() || t.exponential != nil || slices.ContainsFunc(t.factors, func(x factor) bool {
			return x.v.kind != Atom || !x.v.atom.Integer || x.power < 0 || x.power != math.Floor(x.power)
		})
	})
}

func (f *field) integerPower(p polynomial, n int64) polynomial {
	if n < 0 {
		p, n = f.reciprocal(p), -n
	}
	result := f.constant(f.unit)
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			result = f.mul(result, p)
		}
		if n > 1 {
			p = f.mul(p, p)
		}
	}
	return result
}

func (f *field) reciprocal(p polynomial) polynomial {
	t := f.asTerm(p)
	factors := slices.Clone(t.factors)
	for i := range factors {
		factors[i].power = -factors[i].power
	}
	return polynomial{f.product(term{f.inverse(t.number), f.monomial(factors, nil)}, f.exp(t.exponent().neg()))}
}
