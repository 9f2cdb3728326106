package libm

import (
	"math/big"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/smt"
)

const (
	// NearUlps is how far from the correctly rounded value a proof may take a result to be.
	NearUlps = 4
	// farUlps is how far from it a result is wrong under any library.
	farUlps = 16
)

// mayAssume reports whether assumptions on libm are open to this call. A counterexample must stand
// without them, and they say nothing of other rounding modes.
func mayAssume(s *core.Site) bool { return s.Model == nil && s.Rounding == softfloat.NearestEven }

func (a application) constant() bool {
	return !slices.ContainsFunc(a.args, func(x *smt.Term) bool { return !x.IsConst() })
}

// ignoresSign reports whether the estimate is taken to depend on the magnitude of the first
// argument alone. That is an assumption once a function is called at two places.
func ignoresSign(s *core.Site, a application) bool {
	if a.name == "powi" {
		return smt.Symmetric(s.Rounding) // it only multiplies and divides
	}
	if a.parity() == neither || !mayAssume(s) || a.constant() {
		return false
	}
	isPositive := func(x *smt.Term) bool { return x.IsConst() && s.B.Sign(x) == s.B.False }
	elsewhere := func(other application) bool {
		return other.name == a.name && other.float.Equal(a.float) && !other.constant() && !slices.Equal(other.args, a.args) &&
			(!isPositive(a.args[0]) || !isPositive(other.args[0]))
	}
	switch {
	case !slices.ContainsFunc(callsOf(s.World).applications, elsewhere) && a.args[0].Marks&core.OfSource == 0:
	case a.name == "pow":
		s.RelyOn("pow(-x, n) is ±pow(x, n) for an integer n")
	case a.parity() == even:
		s.RelyOn("%s is even", a.name)
	default:
		s.RelyOn("%s is odd", a.name)
	}
	return s.Assume
}

// throughWiderType returns the value of a call in the target that the source makes in a wider type,
// or nil. It also keeps the record of calls.
func throughWiderType(s *core.Site, a application) *smt.Term {
	b, f := s.B, a.args[0].Format()
	if s.Side == core.Source {
		callsOf(s.World).ofSource = len(callsOf(s.World).applications) + 1
	}
	callsOf(s.World).applications = append(callsOf(s.World).applications, a)
	ofSource := callsOf(s.World).applications[:callsOf(s.World).ofSource]
	// The error of powi grows with its exponent, so a narrower one is no rounding of a wider one.
	if s.Side == core.Source || !mayAssume(s) || a.constant() || a.name == "powi" ||
		slices.ContainsFunc(ofSource, func(other application) bool { return other.name == a.name && other.float.Equal(a.float) }) {
		return nil
	}
	i := slices.IndexFunc(ofSource, func(other application) bool { return other.name == a.name && other.args[0].Format().Holds(f) })
	if i < 0 || !s.RelyOn("%s on %s is %[1]s on %[3]s, rounded", a.name, a.float, ofSource[i].float) {
		return nil
	}
	wide := application{a.name, ofSource[i].float, slices.Clone(a.args), a.key}
	for j, x := range wide.args {
		if x.Sort.IsFloat() {
			wide.args[j] = b.Convert(s.Format(wide.float), x, s.Rounding)
		}
	}
	return b.Convert(f, valueOf(s, wide), s.Rounding)
}

// orSimplerForm lets a call give what a simpler computation does, where that is within the assumed
// error of the true value, or else the library's own value.
func orSimplerForm(s *core.Site, a application, library *smt.Term) *smt.Term {
	if !mayAssume(s) || a.constant() || library.Marks&core.Approximate == 0 {
		return library
	}
	text, simpler := simplerForm(s, a, library)
	if simpler == nil || !s.RelyOn("%s, which is within %d ulp of the true value", text, NearUlps) {
		return library
	}
	a.key = a.key.With(len(a.name))
	return s.B.Ite(s.Accuracy(a.key, smt.Unsigned(library), smt.Bool), library, simpler())
}

// simplerForm names a computation of the same real number as a call, with one rounding.
func simplerForm(s *core.Site, a application, library *smt.Term) (string, estimate) {
	b, m, x, y := s.B, s.Rounding, a.args[0], a.args[len(a.args)-1]
	one := s.Literal(x, "1")
	call := func(name string, arg *smt.Term) *smt.Term {
		return valueOf(s, application{name, a.float, []*smt.Term{arg}, a.key.With(0)})
	}
	switch n := smt.Unsigned(x); {
	case a.name == "exp2" && n.Op == smt.OpFromInt:
		// x may be n with the sign that nsz gives a zero.
		same := b.Or(b.Is(n, smt.Zero), b.Eq(b.Sign(x), b.Sign(n)))
		return "exp2(n) may give ldexp(1, n)", func() *smt.Term { return b.Ite(same, b.Scale(one, n.Args[0], m), library) }
	case a.name == "powi" && y.IsConst():
		y = b.FromInt(x.Format(), y, m)
	case a.name != "pow":
		return "", nil
	}
	k, isPower := x.Format().Log2(x.Value.Bits)
	switch {
	case y == one:
		return a.name + "(x, 1) may give x", func() *smt.Term { return x }
	case y == s.Literal(x, "2"):
		return a.name + "(x, 2) may give x*x", func() *smt.Term { return b.FMul(x, x, m) }
	case y == s.Literal(x, "-1"):
		return a.name + "(x, -1) may give 1/x", func() *smt.Term { return b.FDiv(one, x, m) }
	case y == s.Literal(x, "0.5"):
		return "pow(x, 0.5) may give |sqrt(x)|", func() *smt.Term { return b.FAbs(b.Ite(b.Is(x, smt.Inf), x, b.Sqrt(x, m))) }
	case x == s.Literal(x, "10"):
		return "pow(10, x) may give exp10(x)", func() *smt.Term { return call("exp10", y) }
	// The product is exact, or else the power is out of range anyway.
	case x.IsConst() && isPower && b.Sign(x) == b.False && (smt.Unsigned(y).Integral() || max(k, -k)&(max(k, -k)-1) == 0):
		return "pow(2^k, x) may give exp2(k*x) where the product is exact", func() *smt.Term {
			if k == 1 {
				return call("exp2", y)
			}
			return call("exp2", b.FMul(y, b.FromInt(x.Format(), b.Int(int64(k), 32), m), m))
		}
	}
	return "", nil
}

// nearTrueValues ties an estimate to the true value at the constants that its arguments may be: in
// a proof by assumption, and in a replay so loosely that any library complies.
func nearTrueValues(s *core.Site, a application, unknown *smt.Term) *smt.Term {
	b, value := s.B, unknown
	if s.Model == nil && !mayAssume(s) {
		return unknown
	}
	for _, x := range constantsOf(s.World, a.args[0]) {
		seconds := []*smt.Term{x}
		if len(a.args) > 1 {
			seconds = constantsOf(s.World, a.args[1])
		}
		for _, y := range seconds {
			at := a
			at.args, at.key = []*smt.Term{x, y}[:len(a.args)], a.key.With(int(x.ID), int(y.ID))
			here := b.And(b.Eq(a.args[0], x), b.Eq(a.args[len(a.args)-1], y))
			switch {
			case s.Model != nil:
				value = b.Ite(here, notFar(s, at, unknown), value)
			case s.RelyOn("%s of a constant gives the true value, rounded, or the target's constant if one is within %d ulp of it", a.name, NearUlps):
				value = b.Ite(here, near(s, at, b.Rebuild(unknown, at.args...)), value)
			}
		}
	}
	return value
}

// constantsOf returns a few constants that x may be: those that it selects from, or its likeliest
// value if it depends on no input.
func constantsOf(w *core.World, x *smt.Term) (found []*smt.Term) {
	b := w.B
	isInput := func(t *smt.Term) bool {
		return t.Op == smt.OpVar && t.Marks&core.Input != 0 || t.Op == smt.OpApply && t.Func.Marks&core.Approximate == 0
	}
	if !x.IsConst() && w.Model == nil && !slices.ContainsFunc(b.Cone(x), isInput) {
		return []*smt.Term{b.Const(x.Sort, smt.NewModel().Evaluate().Of(x))}
	}
	const most = 16
	for left, seen := []*smt.Term{x}, 0; len(left) > 0 && seen < most; left, seen = left[1:], seen+1 {
		switch t := left[0]; {
		case t.Op == smt.OpIte && t.Marks&core.Approximate == 0:
			left = append(left, t.Args[1:]...)
		case t.IsConst() && !slices.Contains(found, t):
			found = append(found, t)
		}
	}
	return found
}

func (a application) values() (values []smt.Value) {
	for _, x := range a.args {
		values = append(values, x.Value)
	}
	return values
}

// StepsFrom returns the value that lies so many places above x, or below it if steps is negative.
func StepsFrom(f softfloat.Format, x softfloat.Bits, steps int) softfloat.Bits {
	for range steps {
		x = f.NextUp(x)
	}
	for range -steps {
		x = f.NextDown(x)
	}
	return x
}

// near lets a call at constant arguments give one value beside the library's, the same for every input.
func near(s *core.Site, a application, unknown *smt.Term) *smt.Term {
	b, f := s.B, unknown.Format()
	best := a.trueValue(f, a.values())
	if f.IsInf(best) || f.IsNaN(best) || a.isExactly(f, best) {
		return b.Number(f, best)
	}
	library := s.Between(unknown, b.Number(f, StepsFrom(f, best, -NearUlps)), b.Number(f, StepsFrom(f, best, NearUlps)))
	return b.Ite(s.Accuracy(a.key, unknown, smt.Bool), library, b.Number(f, asFolded(s, f, best)))
}

// asFolded returns the value nearest to best that the target has as a constant of either sign, or else best.
func asFolded(s *core.Site, f softfloat.Format, best softfloat.Bits) softfloat.Bits {
	size := func(f softfloat.Format, x softfloat.Bits) softfloat.Bits {
		wide, _ := softfloat.Quad.Convert(f, f.Abs(x), softfloat.NearestEven)
		return wide
	}
	written := map[softfloat.Bits]bool{}
	for _, c := range ops.TargetConstants(s.World) {
		written[size(c.Term.Format(), c.Term.Value.Bits)] = true
	}
	for distance := range NearUlps + 1 {
		for _, x := range []softfloat.Bits{StepsFrom(f, best, distance), StepsFrom(f, best, -distance)} {
			if written[size(f, x)] {
				return x
			}
		}
	}
	return best
}

// notFar keeps an unknown value from lying far from the true one at constant arguments.
func notFar(s *core.Site, a application, unknown *smt.Term) *smt.Term {
	b, f, far := s.B, unknown.Format(), farUlps
	best := a.trueValue(f, a.values())
	if a.name == "powi" {
		// Each of its products rounds, and one on the way may leave the normal range.
		const longest = 256
		n := a.args[1].Value.Signed(a.args[1].Width()).Int64()
		inverse, _ := f.Div(f.One(), best, softfloat.NearestEven)
		if n < -longest || n > longest || (f.Classify(best)|f.Classify(inverse))&^smt.Normal != 0 {
			return unknown
		}
		far += 4 * int(max(n, -n))
	}
	if f.IsNaN(best) || f.IsInf(best) && s.Rounding == softfloat.NearestEven && a.overflowsWidely() {
		return b.Number(f, best)
	}
	return s.Between(unknown, b.Number(f, StepsFrom(f, best, -far)), b.Number(f, StepsFrom(f, best, far)))
}

// wideValue returns the true value at constant arguments, in the widest format.
func (a application) wideValue() softfloat.Bits {
	values := a.values()
	for i, x := range a.args {
		if x.Sort.IsFloat() {
			values[i].Bits, _ = softfloat.Quad.Convert(x.Format(), values[i].Bits, softfloat.NearestEven)
		}
	}
	return a.trueValue(softfloat.Quad, values)
}

// isExactly reports whether best seems to be the true value itself. If it only seems so, a proof
// gets less slack than it might.
func (a application) isExactly(f softfloat.Format, best softfloat.Bits) bool {
	const spareBits = 16
	wide, _ := softfloat.Quad.Convert(f, best, softfloat.NearestEven)
	return wide == a.wideValue() && (wide.Lo%(1<<spareBits) == 0 || a.isRoot(f, best))
}

// isRoot reports whether best solves the equation that defines a power or a hypotenuse. Only their
// exact values can fill the widest format.
func (a application) isRoot(f softfloat.Format, best softfloat.Bits) bool {
	const most = 128 // a higher power or root of 3 or more has too many digits
	size := func(x softfloat.Bits) *big.Rat { return f.Rat(f.Abs(x)) }
	if slices.ContainsFunc(a.args, func(x *smt.Term) bool { return x.Sort.IsFloat() && x.Classes()&smt.Finite == 0 }) {
		return false
	}
	base, last := size(a.args[0].Value.Bits), a.args[len(a.args)-1]
	var exponent *big.Rat
	switch a.name {
	case "pow":
		exponent = f.Rat(last.Value.Bits)
	case "powi":
		exponent = new(big.Rat).SetInt(last.Value.Signed(last.Width()))
	case "exp10":
		base, exponent = big.NewRat(10, 1), f.Rat(last.Value.Bits)
	case "cbrt":
		exponent = big.NewRat(1, 3)
	case "hypot":
		two := big.NewInt(2)
		base, exponent = new(big.Rat).Add(raised(base, two), raised(size(last.Value.Bits), two)), big.NewRat(1, 2)
	default:
		return false
	}
	p, q, limit := exponent.Num(), exponent.Denom(), big.NewInt(most)
	return p.Sign() > 0 && p.Cmp(limit) <= 0 && q.Cmp(limit) <= 0 && raised(size(best), q).Cmp(raised(base, p)) == 0
}

func raised(x *big.Rat, n *big.Int) *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), n, nil), new(big.Int).Exp(x.Denom(), n, nil))
}

// overflowsWidely reports whether the true value at constant arguments is over twice the greatest.
func (a application) overflowsWidely() bool {
	wide := softfloat.Quad
	limit, ok := wide.Pow2(a.args[0].Format().MaxExp() + 2)
	return ok && wide.Less(limit, wide.Abs(a.wideValue()))
}
