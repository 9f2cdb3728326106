package algebra

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"fpverify/internal/budget"
)

// A field holds the variables and monomials that normal forms are made of.
type field struct {
	precision int
	// The relative error of a fold, and the greatest that folds may add up to.
	halfUlp, widest *big.Float
	// folder says whose constants may round, and bookkeeping that a step is the normal form's own.
	folder      folder
	bookkeeping bool
	folding     folding
	unfolded    []*Expr // the parts of the folder's side
	// hasSlack is set once a number has been given an error, and hasFunctionValue if by a function of a constant.
	hasSlack, hasFunctionValue bool

	unit      number
	variables []*variable
	monomials map[string]*monomial
	one       *monomial
	logs      map[string]*big.Float
	work      int
	// cancelled is set once large coefficients of the source have cancelled.
	cancelled, settlesNothing bool
	// mixedBases holds the products of signs that are raised to a power which may be no integer.
	mixedBases []term
	domain
}

// A variable is a real quantity that normal forms do not look into.
type variable struct {
	id   int
	kind string // Atom, one of the kinds below, or a function's name
	atom *Expr
	args []polynomial
	of   *variable // whose logarithm this is
	// sign, if not nil, is the variable's sign wherever the source is defined, and usualSign that
	// wherever it is defined for other than integer exponents.
	sign, usualSign *term
}

const (
	sumKind     = "sum"      // args[0], where it is raised to a power
	expKind     = "exp"      // e to the power of args[0]
	logKind     = "log"      // of the magnitude of a variable
	logSignKind = "log sign" // the formal logarithm of a variable's sign, or of -1
)

// A factor is |v| to a power, times the sign of v if signed.
type factor struct {
	v      *variable
	power  float64 // a multiple of 1/powerSteps
	signed bool
}

const (
	powerSteps = 64
	maxPower   = 1 << 40
)

// A monomial is a product of factors and perhaps an exponential. Equal ones are one pointer.
type monomial struct {
	id          int
	factors     []factor // by the ids of their variables
	exponential *variable
}

type term struct {
	number
	*monomial
}

// A polynomial is a sum of terms, in the order of their monomials' ids.
type polynomial []term

type tooHard struct{}

// giveUp abandons a normal form that is undefined or too large.
func giveUp() { panic(tooHard{}) }

// attempt reports whether work ran to its end.
func attempt(work func()) (finished bool) {
	defer func() {
		if r := recover(); r != nil && r != (tooHard{}) {
			panic(r)
		}
	}()
	work()
	return true
}

func newField(precision int) *field {
	f := &field{
		precision: precision, halfUlp: bits(precision), widest: bits(precision / 2), unit: exactly(1),
		monomials: map[string]*monomial{}, logs: map[string]*big.Float{},
	}
	f.one = f.monomial(nil, nil)
	return f
}

func (f *field) spend() {
	if f.work++; f.work > budget.TermProducts {
		giveUp()
	}
}

// variable returns the one variable that is like v.
func (f *field) variable(v variable) *variable {
	for _, known := range f.variables {
		if known.kind == v.kind && known.atom == v.atom && known.of == v.of && slices.EqualFunc(known.args, v.args, f.equal) {
			return known
		}
	}
	v.id = len(f.variables)
	f.variables = append(f.variables, &v)
	return &v
}

func (f *field) monomial(factors []factor, exponential *variable) *monomial {
	factors = slices.DeleteFunc(factors, func(x factor) bool { return x.power == 0 && !x.signed })
	key := make([]byte, 0, 64)
	for _, x := range factors {
		if math.Abs(x.power) > maxPower {
			giveUp()
		}
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(x.v.id)), int64(x.power*powerSteps))
		if key = append(key, 0); x.signed {
			key[len(key)-1] = 1
		}
	}
	if exponential != nil {
		key = binary.AppendUvarint(key, uint64(exponential.id))
	}
	m := f.monomials[string(key)]
	if m == nil {
		m = &monomial{len(f.monomials), factors, exponential}
		f.monomials[string(key)] = m
	}
	return m
}

func (f *field) single(x factor) term { return term{f.unit, f.monomial([]factor{x}, nil)} }

func (f *field) constant(c number) polynomial {
	if c.mid.Sign() == 0 && c.radius == nil {
		return nil
	}
	return polynomial{{c, f.one}}
}

// exponent returns the argument of a monomial's exponential.
func (m *monomial) exponent() polynomial {
	if m.exponential == nil {
		return nil
	}
	return m.exponential.args[0]
}

func (f *field) product(x, y term) term {
	f.spend()
	c := f.times(x.number, y.number)
	switch {
	case x.monomial == f.one:
		return term{c, y.monomial}
	case y.monomial == f.one:
		return term{c, x.monomial}
	}
	factors := slices.Clone(x.factors)
	for _, next := range y.factors {
		if i, found := slices.BinarySearchFunc(factors, next, func(a, b factor) int { return a.v.id - b.v.id }); found {
			factors[i].power += next.power
			factors[i].signed = factors[i].signed != next.signed
		} else {
			factors = slices.Insert(factors, i, next)
		}
	}
	switch {
	case x.exponential == nil:
		return term{c, f.monomial(factors, y.exponential)}
	case y.exponential == nil:
		return term{c, f.monomial(factors, x.exponential)}
	}
	exponent := f.add(x.exponent(), y.exponent())
	for i, t := range exponent {
		// A sum of exponents may round to one that needs no constant, as 0.3 + 0.7 does.
		if log := f.logarithmIn(t.monomial); log != nil && log.kind == logKind && f.folding == inResults {
			exponent[i].number = t.widened(f.halfUlp, big.NewFloat(powerOf(log.of, factors)))
		}
	}
	return f.product(term{c, f.monomial(factors, nil)}, f.exp(exponent))
}

func powerOf(v *variable, factors []factor) float64 {
	if i := slices.IndexFunc(factors, func(x factor) bool { return x.v == v }); i >= 0 {
		return factors[i].power
	}
	return 0
}

// collect sorts terms and adds up the like ones.
func (f *field) collect(terms []term) (p polynomial) {
	slices.SortStableFunc(terms, func(x, y term) int { return x.id - y.id })
	for _, t := range terms {
		if last := len(p) - 1; last >= 0 && p[last].monomial == t.monomial {
			p[last].number = f.plus(p[last].number, t.number)
		} else {
			p = append(p, t)
		}
	}
	return slices.DeleteFunc(p, func(t term) bool { return t.mid.Sign() == 0 && t.radius == nil })
}

func (f *field) add(p, q polynomial) polynomial { return f.collect(slices.Concat(p, q)) }

func (f *field) mul(p, q polynomial) polynomial {
	var terms []term
	for _, x := range p {
		for _, y := range q {
			terms = append(terms, f.product(x, y))
		}
	}
	return f.collect(terms)
}

func (p polynomial) neg() polynomial {
	p = slices.Clone(p)
	for i := range p {
		p[i].number = p[i].neg()
	}
	return p
}

// pruned returns p without the terms that folding may cancel.
func (p polynomial) pruned() polynomial {
	return slices.DeleteFunc(slices.Clone(p), func(t term) bool { return t.mayBeZero() })
}

func (f *field) equal(p, q polynomial) bool { return len(f.difference(p, q)) == 0 }

// difference returns p - q times something that is not zero, with no sum left that can be
// multiplied out.
func (f *field) difference(p, q polynomial) polynomial {
	defer f.keepBooks()()
	d := f.add(p, q.neg())
	// A sum holds only variables that are older than itself.
	for _, v := range slices.Backward(f.variables) {
		if v.kind == sumKind && len(d.pruned()) > 0 {
			d = f.multiplyOut(d, v)
		}
	}
	return d.pruned()
}

// multiplyOut clears a sum from the denominators of p, and then expands its whole powers.
func (f *field) multiplyOut(p polynomial, sum *variable) polynomial {
	powerIn := func(t term) float64 { return math.Floor(powerOf(sum, t.factors)) }
	least := math.Inf(1)
	for _, t := range p {
		least = min(least, powerIn(t))
	}
	var terms []term
	for _, t := range p {
		expanded := polynomial{f.product(t, f.single(factor{v: sum, power: -powerIn(t)}))}
		for range int(powerIn(t) - least) {
			expanded = f.mul(f.mul(expanded, polynomial{f.signOf(sum)}), sum.args[0])
		}
		terms = append(terms, expanded...)
	}
	return f.collect(terms)
}
