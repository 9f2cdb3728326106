// Package polynomial decides systems of polynomial inequalities over bounded integers. A product of
// variables counts as one more unknown of a linear system, until products of the inequalities or a
// split tie it to its factors.
package polynomial

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"fpverify/smt/internal/rounding/dyadic"
)

type num = dyadic.Num

// A monomial is a product of variables, a byte each, the newest in the lowest byte.
// Variables count from 1, and the monomial 0 is the number 1.
type monomial uint64

const maxVars, maxDegree = 255, 8

// TooLarge is the panic for more variables, or a higher degree, than a monomial has room for.
type TooLarge struct{}

func (m monomial) degree() int { return (bits.Len64(uint64(m)) + 7) / 8 }

func (m monomial) vars() iter.Seq[monomial] {
	return func(yield func(monomial) bool) {
		for ; m != 0 && yield(m&maxVars); m >>= 8 {
		}
	}
}

func (m monomial) times(n monomial) (product monomial) {
	if m.degree()+n.degree() > maxDegree {
		panic(TooLarge{})
	}
	for place := 0; m|n != 0; place += 8 {
		if m&maxVars < n&maxVars {
			m, n = n, m
		}
		product, m = product|m&maxVars<<place, m>>8
	}
	return product
}

type term struct {
	monomial
	coef num
}

// A Poly is an immutable polynomial, with its terms in ascending order. Nil is zero.
type Poly []term

// Const returns a constant.
func Const(c num) Poly {
	if c.IsZero() {
		return nil
	}
	return Poly{{0, c}}
}

// Int returns a constant.
func Int(n int) Poly { return Const(dyadic.Int(int64(n))) }

// IsConst reports whether p has no variable.
func (p Poly) IsConst() bool { return p.degree() == 0 }

func (p Poly) degree() int {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].degree()
}

// IsLinear reports whether p has no product of variables.
func (p Poly) IsLinear() bool { return p.degree() <= 1 }

// Offset returns the constant term.
func (p Poly) Offset() num {
	if len(p) > 0 && p[0].monomial == 0 {
		return p[0].coef
	}
	return num{}
}

// Varying returns p without its constant term.
func (p Poly) Varying() Poly {
	if len(p) > 0 && p[0].monomial == 0 {
		return p[1:]
	}
	return p
}

// Add returns p + q.
func (p Poly) Add(q Poly) Poly { return p.addTimes(q, dyadic.One) }

// Sub returns p - q.
func (p Poly) Sub(q Poly) Poly { return p.addTimes(q, dyadic.Int(-1)) }

// Plus returns p + n.
func (p Poly) Plus(n int) Poly { return p.Add(Int(n)) }

// Scale returns c·p.
func (p Poly) Scale(c num) Poly { return Poly(nil).addTimes(p, c) }

// Neg returns -p.
func (p Poly) Neg() Poly { return p.Scale(dyadic.Int(-1)) }

// Shift returns p·2^e.
func (p Poly) Shift(e int) Poly {
	if e == 0 {
		return p
	}
	return p.Scale(dyadic.Pow2(e))
}

func (p Poly) addTimes(q Poly, c num) Poly {
	if len(q) == 0 || c.IsZero() {
		return p
	}
	sum := make(Poly, 0, len(p)+len(q))
	for _, t := range q {
		for ; len(p) > 0 && p[0].monomial < t.monomial; p = p[1:] {
			sum = append(sum, p[0])
		}
		if t.coef = t.coef.Mul(c); len(p) > 0 && p[0].monomial == t.monomial {
			t.coef, p = t.coef.Add(p[0].coef), p[1:]
		}
		if !t.coef.IsZero() {
			sum = append(sum, t)
		}
	}
	return append(sum, p...)
}

// Mul returns p·q.
func (p Poly) Mul(q Poly) (product Poly) {
	row := make(Poly, len(q))
	for _, s := range p {
		for i, t := range q {
			row[i] = term{s.times(t.monomial), t.coef}
		}
		// Multiplying by one monomial keeps their order, which is by degree and then by the oldest variable.
		product = product.addTimes(row, s.coef)
	}
	return product
}

// Equal reports whether p and q are the same polynomial.
func (p Poly) Equal(q Poly) bool {
	return slices.EqualFunc(p, q, func(s, t term) bool { return s.monomial == t.monomial && s.coef.Equal(t.coef) })
}

// Content returns the greatest number that divides every coefficient; 0 for zero.
func (p Poly) Content() (content num) {
	for _, t := range p {
		content = dyadic.GCD(content, t.coef)
	}
	return content
}

// Leading returns the coefficient of the greatest monomial of a p that is not zero.
func (p Poly) Leading() num { return p[len(p)-1].coef }

// DivMod returns q and r with p = q·2^k + r. q takes what it can of the constant, and each other
// term whose coefficient 2^k divides.
func (p Poly) DivMod(k int) (q, r Poly) {
	q = Const(p.Offset().Shift(-k).Floor())
	for _, t := range p.Varying() {
		if t.coef.Zeros() >= k {
			q = append(q, term{t.monomial, t.coef.Shift(-k)})
		}
	}
	return q, p.addTimes(q, dyadic.Pow2(k).Neg())
}

// primitive writes a p that is not constant as its offset plus scale·form, where form's
// coefficients are integers with no common factor, and the leading one is positive.
func (p Poly) primitive() (form Poly, scale num) {
	p = p.Varying()
	if scale = p.Content(); p.Leading().Sign() < 0 {
		scale = scale.Neg()
	}
	if scale == dyadic.One {
		return p, scale
	}
	form = make(Poly, len(p))
	for i, t := range p {
		form[i] = term{t.monomial, t.coef.Quo(scale)}
	}
	return form, scale
}

// Strictly returns a polynomial that is at least zero just where p is above zero.
func (p Poly) Strictly() Poly {
	if len(p) == 0 {
		return Int(-1)
	}
	return p.Sub(Const(p.Content()))
}

func (p Poly) hash() (h uint64) {
	for _, t := range p {
		h = mix(h^uint64(t.monomial), t.coef.Zeros()*t.coef.Sign())
	}
	return h
}

func mix(h uint64, n int) uint64 {
	h = (h ^ uint64(n)<<32) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func (p Poly) String() string {
	var text strings.Builder
	for _, t := range p {
		fmt.Fprintf(&text, " + %v", t.coef)
		for v := range t.vars() {
			fmt.Fprintf(&text, "·x%d", v)
		}
	}
	return "(" + strings.TrimPrefix(text.String(), " + ") + ")"
}
