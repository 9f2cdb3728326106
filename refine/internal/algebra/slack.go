package algebra

import (
	"math/big"
	"slices"
	"sync"

	"fpverify/internal/ir"
)

// Normal forms round where no program does: they fold both sides, scale a sum by its first coefficient,
// and write exp2 with the logarithm of 2. They also fold in one order only. So a match and a mismatch
// that rest on the last digits of a constant are each checked again here.

// A folder is the side whose constants may round.
type folder uint8

const (
	bothSides folder = iota
	sourceAlone
	targetAlone
)

// A folding says how they round.
type folding uint8

const (
	withinBounds  folding = iota // each fold adds half an ulp to an error, until large terms cancel
	inAnyOrder                   // and even then
	inOrder                      // the source's fold to the nearest number, step by step
	byReciprocals                // likewise, and a divisor's reciprocal first
	inResults                    // not at all, but each constant of the other side has an error of its own
)

// A way is one in which constants may fold, at most that many times for each error.
type way struct {
	folder
	folding
	folds    int
	unfolded *Expr // the folder's side, for inResults
}

// isExact reports whether the step at hand is one that no fold stands for.
func (f *field) isExact() bool {
	return f.folder != bothSides && (f.bookkeeping || f.folding == inResults || f.inTarget != (f.folder == targetAlone))
}

func (f *field) isAsWritten() bool { return f.folding == inOrder || f.folding == byReciprocals }

// mayBeResult reports whether a constant is new, and so may be what those of the folder's side come to.
func (f *field) mayBeResult(c *Expr) bool {
	return f.folding == inResults && !c.isZero() && !slices.ContainsFunc(f.unfolded, func(e *Expr) bool { return alike(e, c) })
}

// keepBooks marks the steps that follow as the normal form's own, until its result is called.
func (f *field) keepBooks() (done func()) {
	was := f.bookkeeping
	f.bookkeeping = true
	return func() { f.bookkeeping = was }
}

// divideOnce returns p/q with one fold for each coefficient.
func (f *field) divideOnce(p, q polynomial) polynomial {
	done := f.keepBooks()
	p = f.div(p, q)
	done()
	for i := range p {
		p[i].number = f.folded(p[i].number)
	}
	return p
}

// matchesIn reports whether the target matches the source when constants fold in that way.
func (r *Reading) matchesIn(w way, target *Expr) bool {
	if _, known := r.others[w]; !known {
		f := newField(r.field.precision)
		// A little less than the bound keeps out the number just below a power of two.
		f.folder, f.folding, f.halfUlp = w.folder, w.folding, new(big.Float).Mul(f.halfUlp, big.NewFloat(float64(w.folds)-0x1p-20))
		if w.unfolded != nil {
			f.unfolded = w.unfolded.parts()
		}
		r.others[w] = read(r.source, f)
	}
	return r.others[w].matches(target)
}

// isOneFolding reports whether folding the constants of one side can give the exact value of the other.
// The error must fit both the folds and the size of their results, so none outlives a cancellation.
// Only the constants that folding in the written order gives may lie further off.
func (r *Reading) isOneFolding(target *Expr) bool {
	fits := func(side folder, e *Expr) bool {
		return r.matchesIn(way{side, withinBounds, 1, nil}, target) && r.matchesIn(way{side, inResults, e.folds(), e}, target)
	}
	return fits(sourceAlone, r.source) || target.folds() >= r.source.folds() && fits(targetAlone, target) ||
		r.matchesIn(way{sourceAlone, inOrder, 1, nil}, target) || r.matchesIn(way{sourceAlone, byReciprocals, 1, nil}, target)
}

// folds returns how often the constants of e may round on their way into one.
func (e *Expr) folds() int {
	n := -1
	for _, part := range e.parts() {
		if isCall(part) || part.Op == Div && isConstant(part.Args[1]) {
			n++
		}
		for _, arg := range part.Args {
			if part.Op != Neg && isConstant(arg) {
				n++
			}
		}
	}
	return max(n, 1)
}

// Differs reports whether the target is shown not to be the source, in whichever order its constants fold.
func (r *Reading) Differs(target *Expr) bool {
	relation, _ := r.Compare(target)
	if folds := r.source.folds(); relation == Unequal && folds > 1 && r.field.hasSlack {
		// The written order may round once where another rounds at each fold.
		return !r.matchesIn(way{bothSides, inAnyOrder, folds, nil}, target)
	}
	return relation == Unequal || relation == Opposite
}

// exactBits is a precision at which no two constants of a format are neighbours.
const exactBits = 128

// missesExactConstant reports whether other constants would make the target exactly the source, though no
// fold explains its own: the source folds without error, owes its error to a logarithm or an exponential,
// or has lost no constant.
func (r *Reading) missesExactConstant(target *Expr) bool {
	known, kept := r.source.constants(), target.constants()
	noneLost := len(kept) >= len(known)
	if !noneLost && !r.hasShortConstants() && !r.field.hasFunctionValue {
		return false
	}
	exact := sync.OnceValue(func() *Reading { return read(r.source, newField(exactBits)) })
	mends := func(replace func(*big.Float) *big.Float) bool {
		mended := withConstants(target, replace, map[*Expr]*Expr{})
		return mended != target && exact().matches(mended)
	}
	// A logarithm hides a change of many ulps, so here the source's constant need not be near.
	isMended := mends(func(c *big.Float) *big.Float { return likelyMeant(c, known, r.field.precision) }) ||
		noneLost && mends(func(c *big.Float) *big.Float { return nearestOf(known, c) }) && !exact().matches(target)
	if !isMended {
		return false
	}
	// With arcp, x*49/49 may come to be x * (49 * (1/49)), whose constant is not 1.
	invertsConstant := func(e *Expr) bool {
		return e.Op == Div && e.Flags&ir.ARcp != 0 && len(r.forms[e.Args[1]].form) == 1 && r.forms[e.Args[1]].form[0].mid.MinPrec() > 1
	}
	return noneLost || !slices.ContainsFunc(r.source.parts(), invertsConstant) || !r.matchesIn(way{sourceAlone, byReciprocals, 1, nil}, target)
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

// constants returns the values of those within e.
func (e *Expr) constants() (all []*big.Float) {
	for _, part := range e.parts() {
		if part.Op == Constant {
			all = append(all, part.Value)
		}
	}
	return all
}

func (r *Reading) hasShortConstants() bool {
	length := 0
	for _, c := range r.source.constants() {
		length += int(c.MinPrec())
	}
	return length <= r.field.precision/2
}

// likelyMeant returns a number a few ulps from c that has the digits of one of the known constants, or
// else at most half the precision. It returns c itself if there is none.
func likelyMeant(c *big.Float, known []*big.Float, precision int) *big.Float {
	const nearBits = 5
	if int(c.MinPrec()) <= precision/2 {
		return c
	}
	meant, digits := c, new(big.Float)
	exponent := c.MantExp(digits)
	if short := new(big.Float).SetPrec(uint(precision - nearBits)).Set(c); int(short.MinPrec()) <= precision/2 {
		meant = short
	}
	for _, k := range known {
		other := new(big.Float)
		if k.MantExp(other); other.Signbit() != c.Signbit() {
			other.Neg(other)
		}
		if gap := working().Sub(other, digits); gap.Sign() == 0 {
			return c
		} else if gap.MantExp(nil) <= nearBits-precision {
			meant = other.SetMantExp(other, exponent)
		}
	}
	return meant
}

// nearestOf returns the known constant that is nearest to c in size, with the sign of c. It returns c
// itself if that is known, or none is.
func nearestOf(known []*big.Float, c *big.Float) *big.Float {
	var least *big.Float
	nearest := c
	for _, k := range known {
		if k.Signbit() != c.Signbit() {
			k = new(big.Float).Neg(k)
		}
		gap := bound().Sub(k, c)
		if gap.Sign() == 0 {
			return c
		}
		if gap.Abs(gap); least == nil || gap.Cmp(least) < 0 {
			least, nearest = gap, k
		}
	}
	return nearest
}

// withConstants returns e with each constant replaced, or e itself if none changes.
func withConstants(e *Expr, replace func(*big.Float) *big.Float, done map[*Expr]*Expr) *Expr {
	if done[e] != nil {
		return done[e]
	}
	changed := *e
	changed.Args, done[e] = nil, e
	for _, arg := range e.Args {
		changed.Args = append(changed.Args, withConstants(arg, replace, done))
	}
	if e.Op == Constant {
		changed.Value = replace(e.Value)
	}
	if changed.Value != e.Value || !slices.Equal(changed.Args, e.Args) {
		done[e] = &changed
	}
	return done[e]
}
