package algebra

import "slices"

// StaysDefined reports whether the form of a target rules out that it leaves its domain, or meets a pole,
// where the source does not. The poles at an atom's zero are left to Try, which cannot miss those.
func (r *Reading) StaysDefined(source, target *Expr) (stays bool) {
	attempt(func() {
		// A power with a variable exponent may have no pole, so it vouches only for another such power.
		stays = !slices.ContainsFunc([]bool{false, true}, func(ofAnyPower bool) bool {
			given := r.hazards(source, ofAnyPower)
			return slices.ContainsFunc(r.hazards(target, ofAnyPower), func(v *variable) bool { return !slices.Contains(given, v) })
		})
	})
	return stays
}

// SplitsPower reports whether a target multiplies or divides by a new power with a variable exponent. At a
// base that is not positive, that has no value for some exponents, which no trial is sure to find.
func SplitsPower(source, target *Expr) bool {
	isNewPower := func(e *Expr) bool {
		return (e.Op == "pow" || e.Op == "powi") && !isConstant(e.Args[1]) && !source.Contains(e)
	}
	return !isNewPower(target.unnegated()) && slices.ContainsFunc(target.parts(), isNewPower)
}

// hazards returns the variables at whose zeros an expression may have a pole, and its calls of
// functions whose domain has an end that no sign describes.
func (r *Reading) hazards(e *Expr, ofAnyPower bool) (all []*variable) {
	mayHavePole := func(exponent *Expr) bool {
		return isConstant(exponent) && exponent.isNegative() || !isConstant(exponent) && ofAnyPower
	}
	for _, part := range e.parts() {
		switch j := PoleOperand(part.Op); {
		case slices.Contains([]string{"asin", "acos", "acosh", "atanh"}, part.Op):
			for _, t := range r.reduce(part) {
				for _, x := range t.factors {
					all = append(all, x.v)
				}
			}
		case part.Op == "log1p":
			all = append(all, r.field.zerosOf(r.field.add(r.reduce(part.Args[0]), r.field.literal(1)))...)
		case j == 0 && len(part.Args) == 2 && !mayHavePole(part.Args[1]):
		case j >= 0:
			all = append(all, r.zerosOf(part.Args[j])...)
		}
	}
	return all
}

// zerosOf takes a product apart as it is written, since a normal form multiplies sums out.
func (r *Reading) zerosOf(e *Expr) (all []*variable) {
	seen := map[*Expr]bool{}
	for work := []*Expr{e}; len(work) > 0; work = work[1:] {
		switch x := work[0]; {
		case seen[x]:
		case slices.Contains([]string{Mul, Neg, Abs, "sqrt", "cbrt"}, x.Op):
			work = append(work, x.Args...)
		case x.Op == Div, x.Op == "pow", x.Op == "powi":
			work = append(work, x.Args[0])
		default:
			all = append(all, r.field.zerosOf(r.reduce(x))...)
		}
		seen[work[0]] = true
	}
	return all
}

// zerosOf returns the factors of p, atoms aside, that may be zero.
func (f *field) zerosOf(p polynomial) (all []*variable) {
	for _, x := range f.asTerm(p).factors {
		isConstant := func(t term) bool { return len(t.factors) == 0 }
		isPositive := x.v.kind == sumKind && slices.ContainsFunc(x.v.args[0], isConstant) && f.hasNoNegativeTerm(x.v.args[0])
		// No float is a zero of the cosine.
		if x.power > 0 && x.v.kind != Atom && x.v.kind != "cos" && x.v.kind != "cosh" && !isPositive {
			all = append(all, x.v)
		}
	}
	return all
}
