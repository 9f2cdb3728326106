package algebra

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"fpverify/smt"
)

// Premises are what an equality rests on, beside that the source is defined.
type Premises struct {
	PositiveBase bool // each power of the source has a positive base
	NonzeroRoot  bool // no root of the source is one of zero
}

// StaysDefined reports whether the target is proved to have a real value wherever the source has one.
// Normal forms cancel common factors, so they show neither a new pole nor the end of a domain.
// It returns the premises of that proof and of Compare, which has given positiveBase.
// They excuse a root of a negative number, but no pole other than that of log(x) for log(pow(x, y)).
func (r *Reading) StaysDefined(target *Expr, positiveBase bool) (stays bool, p Premises) {
	p.PositiveBase = positiveBase
	if r.loose == nil && !slices.ContainsFunc(target.parts(), IsPartial) {
		return true, p
	}
	s := newSigns(r.field.precision)
	given, premises := s.of(r.source).defined, s.True
	for _, e := range r.loose {
		if !isLogarithm(e) {
			premises = s.And(premises, s.of(e.Args[0]).positive)
		}
	}
	p.NonzeroRoot = premises != s.True && !s.follows(given, premises)
	for _, e := range r.source.parts() {
		if positiveBase && isLogarithm(e) {
			given = s.And(given, s.hasPositiveBases(e.Args[0]))
		} else if positiveBase && (isPower(e) || e.Op == "sqrt") {
			premises = s.And(premises, s.hasPositiveBases(e.Args[0]))
		}
	}
	claim := s.Implies(premises, s.of(target).defined)
	if p != (Premises{}) {
		claim = s.And(claim, s.hasNoPole(target))
	}
	return s.follows(given, claim), p
}

// MayOutliveDomain reports whether the source may be finite where a sign that was settled is false:
// a power absorbs the NaN of a root, and exp the infinity that one zero factor gives a logarithm.
func (r *Reading) MayOutliveDomain() bool {
	settles := func(e *Expr) bool { return slices.Contains(r.settling, e) }
	return slices.ContainsFunc(r.loose, isLogarithm) || slices.ContainsFunc(r.source.parts(), func(e *Expr) bool {
		return isPower(e) && (!isConstant(e.Args[1]) || e.Args[1].isZero()) && slices.ContainsFunc(e.parts()[1:], settles)
	})
}

func isPower(e *Expr) bool { return e.Op == "pow" || e.Op == "powi" }

func isLogarithm(e *Expr) bool { return strings.HasPrefix(e.Op, "log") }

// IsPartial reports whether the operation of e lacks a value for some real operands.
// No float is a pole of the tangent.
func IsPartial(e *Expr) bool {
	return slices.Contains([]string{Div, "pow", "powi", "sqrt", "log", "log2", "log10", "log1p", "asin", "acos", "acosh", "atanh"}, e.Op)
}

// signs abstracts real expressions to propositions about their signs, and about which are integers.
// Whatever follows from its facts holds of the real values.
type signs struct {
	*smt.Builder
	facts *smt.Term
	// forms tells which expressions are equal. It settles no sign, so it is right at zeros too.
	forms      *Reading
	ofExpr     map[*Expr]sign
	ofVariable map[*variable]sign
	wholes     map[*Expr]*smt.Term
}

// A sign means nothing where its expression is not defined.
type sign struct{ negative, positive, defined *smt.Term }

func newSigns(precision int) *signs {
	b, f := smt.NewPlainBuilder(), newField(precision)
	f.settlesNothing = true
	return &signs{b, b.True, &Reading{field: f, forms: map[*Expr]reduced{}}, map[*Expr]sign{}, map[*variable]sign{}, map[*Expr]*smt.Term{}}
}

func (s *signs) follows(given, claim *smt.Term) bool {
	return smt.Solve(context.Background(), s.Builder, s.And(s.facts, given, s.Not(claim)), smt.Budget{Effort: smt.Quick, Cores: 1}).Proved
}

func (s *signs) know(where *smt.Term, facts ...*smt.Term) {
	s.facts = s.And(s.facts, s.Implies(where, s.And(facts...)))
}

func (s *signs) free() sign {
	negative := s.Var(smt.Bool, 0)
	return sign{negative: negative, positive: s.And(s.Not(negative), s.Var(smt.Bool, 0))}
}

func (s *signs) exactly(n int) sign { return sign{negative: s.Truth(n < 0), positive: s.Truth(n > 0)} }

func (s *signs) isNonzero(x sign) *smt.Term { return s.Or(x.negative, x.positive) }

func (s *signs) times(x, y sign) sign {
	return sign{
		negative: s.Or(s.And(x.negative, y.positive), s.And(x.positive, y.negative)),
		positive: s.Or(s.And(x.negative, y.negative), s.And(x.positive, y.positive)),
	}
}

func (s *signs) plus(x, y sign) sign {
	either := s.free()
	opposed := s.times(x, y).negative
	return sign{
		negative: s.Ite(opposed, either.negative, s.Or(x.negative, y.negative)),
		positive: s.Ite(opposed, either.positive, s.Or(x.positive, y.positive)),
	}
}

func (s *signs) of(e *Expr) sign {
	result, known := s.ofExpr[e]
	if known {
		return result
	}
	x, defined := make([]sign, len(e.Args)), s.True
	for i, arg := range e.Args {
		x[i] = s.of(arg)
		defined = s.And(defined, x[i].defined)
	}
	result = s.ofOperation(e, x)
	result.defined = s.And(defined, s.inDomain(e, x))
	if same, ok := s.ofForm(e); ok {
		s.know(result.defined, s.Eq(result.negative, same.negative), s.Eq(result.positive, same.positive))
	}
	s.ofExpr[e] = result
	return result
}

// hasPositiveBases holds where each power within e has a positive base.
func (s *signs) hasPositiveBases(e *Expr) *smt.Term {
	all := s.True
	for _, part := range e.parts() {
		if isPower(part) {
			all = s.And(all, s.of(part.Args[0]).positive)
		}
	}
	return all
}

// hasNoPole holds where only a root or a power of a negative number can leave e without a value.
func (s *signs) hasNoPole(e *Expr) *smt.Term {
	all := s.True
	for _, part := range e.parts() {
		operands := s.True
		for _, arg := range part.Args {
			operands = s.And(operands, s.of(arg).defined)
		}
		if isPower(part) || part.Op == "sqrt" {
			operands = s.And(operands, s.Not(s.of(part.Args[0]).negative))
		}
		all = s.And(all, s.Implies(operands, s.of(part).defined))
	}
	return all
}

// inDomain holds where the operation of e has a value for operands of those signs.
func (s *signs) inDomain(e *Expr, x []sign) *smt.Term {
	shifted := func(e *Expr, by float64) sign {
		return s.of(&Expr{Op: Add, Args: []*Expr{e, {Op: Constant, Value: big.NewFloat(by)}}})
	}
	squared := func() *Expr { return &Expr{Op: Mul, Args: []*Expr{e.Args[0], e.Args[0]}} }
	switch e.Op {
	case Div:
		return s.isNonzero(x[1])
	case "pow", "powi":
		return s.And(s.Implies(x[1].negative, s.isNonzero(x[0])), s.Implies(x[0].negative, s.isWhole(e.Args[1])))
	case "sqrt":
		return s.Not(x[0].negative)
	case "log", "log2", "log10":
		return x[0].positive
	case "log1p":
		return shifted(e.Args[0], 1).positive
	case "asin", "acos":
		return s.Not(shifted(squared(), -1).positive)
	case "atanh":
		return shifted(squared(), -1).negative
	case "acosh":
		return s.Not(shifted(e.Args[0], -1).negative)
	}
	return s.True
}

// ofOperation returns what the signs of its operands tell of the sign of e.
func (s *signs) ofOperation(e *Expr, x []sign) sign {
	nonzeroIf := func(cond, mayBeNegative *smt.Term) sign {
		negative := s.And(mayBeNegative, s.Var(smt.Bool, 0))
		return sign{negative: s.And(cond, negative), positive: s.And(cond, s.Not(negative))}
	}
	switch e.Op {
	case Atom:
		return nonzeroIf(s.Var(smt.Bool, 0), s.Truth(!e.NonNegative))
	case Constant:
		return s.exactly(e.Value.Sign())
	case Neg:
		return s.times(x[0], s.exactly(-1))
	case Abs:
		return s.times(x[0], x[0])
	case Add:
		return s.plus(x[0], x[1])
	case Mul, Div:
		return s.times(x[0], x[1])
	case FMA:
		return s.plus(s.times(x[0], x[1]), x[2])
	case "pow", "powi":
		return nonzeroIf(s.Or(s.isNonzero(x[0]), s.Not(x[1].positive)), x[0].negative)
	case "hypot", "cabs":
		return nonzeroIf(s.Or(s.isNonzero(x[0]), s.isNonzero(x[1])), s.False)
	case "exp", "exp2", "exp10", "cosh":
		return s.exactly(1)
	case "cos":
		// No float is one of its zeros, but normal forms know that cos(acos(0)) is zero.
		if !slices.ContainsFunc(e.parts(), is("acos")) {
			return nonzeroIf(s.True, s.True)
		}
	case Convert, "sqrt", "cbrt", "ldexp", "scalbn", "scalbln", "expm1", "log1p", "erf", "asin", "atan", "sinh", "tanh", "asinh", "atanh":
		return x[0]
	}
	return s.free()
}

// form returns the normal form of e, or nil if it is zero, too large, or not right for every base.
func (s *signs) form(e *Expr) (p polynomial) {
	if attempt(func() { p = s.forms.reduce(e).pruned() }) && !s.forms.forms[e].positiveBase {
		return p
	}
	return nil
}

// ofForm returns the sign of e in terms of the variables of its normal form.
func (s *signs) ofForm(e *Expr) (product sign, ok bool) {
	var t term
	// The exponential that stands for a power is zero at some bases of zero.
	if !attempt(func() { t = s.forms.field.asTerm(s.form(e)) }) || t.exponential != nil {
		return sign{}, false
	}
	product = s.exactly(t.mid.Sign())
	for _, x := range t.factors {
		v := s.ofName(x.v)
		if product = s.times(product, v); !x.signed {
			product = s.times(product, v)
		}
	}
	return product, true
}

func (s *signs) ofName(v *variable) sign {
	if _, known := s.ofVariable[v]; !known {
		s.ofVariable[v] = s.free()
	}
	return s.ofVariable[v]
}

// isWhole holds where e is an integer.
func (s *signs) isWhole(e *Expr) *smt.Term {
	switch e = e.unnegated(); {
	case e.Op == Constant:
		return s.Truth(e.Value.IsInt())
	case e.Integer || e.Op == Convert:
		return s.True
	case s.wholes[e] != nil:
		return s.wholes[e]
	}
	whole, p := s.Var(smt.Bool, 0), s.form(e)
	if len(p) > 0 {
		if p[0].mid.Sign() < 0 {
			p = p.neg()
		}
		attempt(func() {
			whole = s.ofName(s.forms.field.variable(variable{kind: "whole", args: []polynomial{p}})).negative
		})
	}
	if slices.Contains([]string{Abs, Add, Mul, FMA}, e.Op) {
		operands := s.of(e).defined
		for _, arg := range e.Args {
			operands = s.And(operands, s.isWhole(arg))
		}
		s.know(operands, whole)
	}
	s.wholes[e] = whole
	return whole
}
