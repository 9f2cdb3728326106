package algebra

import (
	"math/big"
	"slices"

	"fpverify/internal/budget"
)

// A Reading is the normal form of a source's expression, which targets can be compared with.
type Reading struct {
	source *Expr
	field  *field
	form   polynomial
	forms  map[*Expr]reduced
	// positiveBase is set if the form itself takes the base of a power not to be negative.
	positiveBase bool
	// folded is the reading with constants folded in the written order, if large ones cancel.
	folded *Reading
	// others holds the readings that check a match again, once they are needed.
	others map[way]*Reading
	// settling holds the roots and logarithms that have settled a sign, and loose those that did so from
	// a product, which tells nothing where another factor is zero.
	settling, loose []*Expr
}

// reduced is the normal form of a subexpression.
type reduced struct {
	form         polynomial
	positiveBase bool
}

// Read returns the reading of a source whose constants fold to that many bits. It returns nil if
// the source is nowhere defined, or its normal form too large.
func Read(source *Expr, precision int) *Reading {
	r := read(source, newField(precision))
	if r != nil && r.field.cancelled {
		f := newField(precision)
		f.folding = byReciprocals
		if r.folded = read(source, f); r.folded != nil {
			r.settling, r.loose = append(r.settling, r.folded.settling...), append(r.loose, r.folded.loose...)
		}
	}
	return r
}

func read(source *Expr, f *field) *Reading {
	r := &Reading{source: source, field: f, others: map[way]*Reading{}}
	for range budget.SignPasses {
		r.forms, r.field.domain = map[*Expr]reduced{}, domain{}
		if !attempt(func() { r.form = r.reduce(source) }) {
			return nil
		}
		if !r.field.learned {
			r.positiveBase, r.field.inTarget = r.field.positiveBase, true
			return r
		}
	}
	return nil
}

// A Relation says how a target compares with the source, wherever the source is defined.
type Relation uint8

// The relations. Folded constants are allowed their rounding.
const (
	Unrelated Relation = iota // nothing was shown
	Equal
	Opposite
	Unequal
)

// Compare relates a target to the source. If positiveBase is set, they are equal or opposite only
// where no power has a negative base.
func (r *Reading) Compare(target *Expr) (relation Relation, positiveBase bool) {
	f := r.field
	f.positiveBase = r.positiveBase
	attempt(func() {
		form := r.reduce(target)
		switch d := f.difference(r.form, form); {
		case len(d) == 0:
			relation = Equal
		case f.equal(r.form, form.neg()):
			relation = Opposite
		case isNonzero(d):
			relation = Unequal
		}
	})
	if r.folded != nil && relation != Equal && relation != Opposite {
		if other, positiveBase := r.folded.Compare(target); other != Unequal {
			return other, positiveBase
		}
	}
	if (relation == Equal || relation == Opposite) && r.field.hasSlack && (!r.isOneFolding(target) || r.missesExactConstant(target)) {
		return Unrelated, false
	}
	return relation, f.positiveBase
}

// isNonzero reports whether no relation between its variables can make d zero everywhere.
func isNonzero(d polynomial) bool {
	return !slices.ContainsFunc(d, func(t term) bool {
		return len(d) > 1 && t.exponential != nil || slices.ContainsFunc(t.factors, func(x factor) bool {
			return len(d) > 1 && (x.v.kind != Atom || !x.v.atom.Free)
		})
	})
}

// HasCoefficientBelow reports whether the source's constants fold to one under 2^exponent. Where that
// is subnormal, it loses more digits than Compare allows.
func (r *Reading) HasCoefficientBelow(exponent int) bool {
	return slices.ContainsFunc(r.form, func(t term) bool { return t.mid.Sign() != 0 && t.mid.MantExp(nil) <= exponent })
}

// Value returns the source's value if it is a constant other than zero, and else nil.
func (r *Reading) Value() (value *big.Rat) {
	if len(r.form) == 1 && r.form[0].monomial == r.field.one && !r.form[0].mayBeZero() {
		value, _ = r.form[0].mid.Rat(nil)
	}
	return value
}

// IsZero reports whether the source is zero wherever it is defined, and so equals its opposite.
func (r *Reading) IsZero() bool { return len(r.form) == 0 }

// IsConstant reports whether the source may have one value only.
func (r *Reading) IsConstant() bool {
	return r.folded != nil && r.folded.IsConstant() || !slices.ContainsFunc(r.form.pruned(), func(t term) bool {
		return t.monomial != r.field.one && !slices.ContainsFunc(t.factors, func(x factor) bool { return x.v.kind == sumKind })
	})
}

func (r *Reading) reduce(e *Expr) polynomial {
	f := r.field
	known, ok := r.forms[e]
	if !ok {
		outer := f.positiveBase
		f.positiveBase = false
		if known.form = r.apply(e); e.Op == Add || e.Op == FMA {
			known.form = f.withoutCancelledError(known.form)
		}
		known.positiveBase, f.positiveBase = f.positiveBase, outer
		r.forms[e] = known
	}
	f.positiveBase = f.positiveBase || known.positiveBase
	return known.form
}

func (r *Reading) apply(e *Expr) polynomial {
	f, x := r.field, make([]polynomial, len(e.Args))
	for i, arg := range e.Args {
		x[i] = r.reduce(arg)
	}
	switch e.Op {
	case Atom:
		v := f.variable(variable{kind: Atom, atom: e})
		if e.NonNegative {
			f.positive(v)
		}
		return polynomial{f.valueOf(v)}
	case Constant:
		c := number{mid: e.Value}
		if f.mayBeResult(e) {
			c = c.widened(f.halfUlp, c.mid)
		}
		return f.constant(c)
	case Neg:
		return x[0].neg()
	case Convert:
		return x[0]
	case Abs:
		return f.abs(x[0])
	case Add:
		return f.add(x[0], x[1])
	case Mul:
		return f.mul(x[0], x[1])
	case Div:
		if f.folding == inOrder {
			return f.divideOnce(x[0], x[1])
		}
		return f.div(x[0], x[1])
	case FMA:
		return f.add(f.mul(x[0], x[1]), x[2])
	}
	f.settledFrom = nil
	p := f.call(e.Op, x)
	if t := f.settledFrom; t != nil {
		if r.settling = append(r.settling, e); len(t.factors) > 1 || t.exponential != nil {
			r.loose = append(r.loose, e)
		}
	}
	return p
}
