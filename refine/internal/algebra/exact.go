package algebra

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
)

// exactBits is a precision at which no two constants of a format are neighbours.
const exactBits = 128

// missesExactConstant reports whether the target has the neighbour of a constant with which it would be
// exactly the source, though the source folds without error. Normal forms round where no program does:
// they scale a sum by its first coefficient, and write exp2 with the logarithm of 2.
func (r *Reading) missesExactConstant(target *Expr) bool {
	mended := withShortConstants(target, r.field.precision, map[*Expr]*Expr{})
	if mended == target || !r.hasShortConstants() || !read(r.source, newField(exactBits)).matches(mended) {
		return false
	}
	// With arcp, x*49/49 may come to be x * (49 * (1/49)), whose constant is not 1.
	invertsConstant := func(e *Expr) bool {
		return e.Op == Div && e.Flags&ir.ARcp != 0 && len(r.forms[e.Args[1]].form) == 1 && r.forms[e.Args[1]].form[0].mid.MinPrec() > 1
	}
	return !slices.ContainsFunc(r.source.parts(), invertsConstant) || !readAsWritten(r.source, r.field.precision).matches(target)
}

// matches reports whether there is a reading, and the target has its form or the opposite one.
func (r *Reading) matches(target *Expr) (same bool) {
	if r != nil {
		attempt(func() {
			form := r.reduce(target)
			same = r.field.equal(r.form, form) || r.field.equal(r.form, form.neg())
		})
	}
	return same
}

func (r *Reading) hasShortConstants() bool {
	bits := 0
	for _, e := range r.source.parts() {
		if e.Op == Constant {
			bits += int(e.Value.MinPrec())
		}
	}
	return bits <= r.field.precision/2
}

// withShortConstants returns e, with each constant that lies a few ulps from one of half the precision
// replaced by that one. It returns e itself if there is none.
func withShortConstants(e *Expr, precision int, done map[*Expr]*Expr) *Expr {
	if done[e] != nil {
		return done[e]
	}
	changed := *e
	changed.Args, done[e] = nil, e
	for _, arg := range e.Args {
		changed.Args = append(changed.Args, withShortConstants(arg, precision, done))
	}
	if e.Op == Constant && int(e.Value.MinPrec()) > precision/2 {
		const nearBits = 5
		if near := new(big.Float).SetPrec(uint(precision - nearBits)).Set(e.Value); int(near.MinPrec()) <= precision/2 {
			changed.Value = near
		}
	}
	if changed.Value != e.Value || !slices.Equal(changed.Args, e.Args) {
		done[e] = &changed
	}
	return done[e]
}
