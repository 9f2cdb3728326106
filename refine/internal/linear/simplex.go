package linear

import "slices"

// A variable is an integer, or names a sum of such.
type variable struct {
	id int
	// grain is how many low bits are zero.
	grain  int
	bounds [2]bound
	// sum is what the variable names, or nil.
	sum []addend
	// atoms are the nodes that compare it with a constant.
	atoms []literal
	// extend gives it a value in a model that was found before it existed.
	extend func(*model) integer

	// value is an integer within the bounds, unless the variable has a row.
	value   integer
	row     *row
	entered bool // the tableau has it
}

// The sides of a bound.
const (
	lower = iota
	upper
)

type bound struct {
	value integer
	// because is the literal that set it.
	because literal
}

// A row of the tableau says that scale times a variable is a sum of those that have no row.
type row struct {
	v     *variable
	scale int64
	sum   []addend
	total integer // of the sum
	// suspect is set if the total may lie outside the variable's bounds.
	suspect bool
}

// A tableau decides bounds on sums over the rationals, by the simplex method in the form of
// Dutertre and de Moura.
type tableau struct {
	rows  []*row
	undo  []change
	dirty bool
	// scratch is where a row's next sum is made.
	scratch []addend
	// work is what is left of the budget.
	work int
}

type change struct {
	v    *variable
	side int
	was  bound
}

func (r *row) coefficient(v *variable) int64 {
	for _, a := range r.sum {
		if a.v == v {
			return a.k
		}
	}
	return 0
}

// replace puts another row's sum in the place of its variable, which has that coefficient here.
// The row's total must count that variable at its value field.
func (t *tableau) replace(r *row, k int64, by *row) {
	common := gcd(k, by.scale)
	j, k := by.scale/common, k/common
	t.scratch = combineInto(t.scratch[:0], j, r.sum, k, by.sum, tableauBits)
	r.sum, r.scale = r.sum[:0], multiply(j, r.scale, tableauBits)
	for _, a := range t.scratch {
		if a.v != by.v {
			r.sum = append(r.sum, a)
		}
	}
	common = r.scale
	for i := 0; i < len(r.sum) && common != 1; i++ {
		common = gcd(common, r.sum[i].k)
	}
	for i := 0; i < len(r.sum) && common != 1; i++ {
		r.sum[i].k /= common
	}
	r.scale /= common
	if r.suspect = true; j == 1 && common == 1 {
		r.total = r.total.plus(by.total.minus(by.v.value.times(by.scale)).times(k))
	} else {
		r.retotal()
	}
}

func (r *row) retotal() {
	r.total = integer{}
	for _, a := range r.sum {
		r.total = r.total.plus(a.v.value.times(a.k))
	}
}

// enter gives a named sum its row.
func (t *tableau) enter(v *variable) {
	r := &row{v: v, scale: 1, sum: slices.Clone(v.sum), suspect: true}
	for _, a := range v.sum {
		if a.v.row != nil {
			t.replace(r, r.coefficient(a.v), a.v.row)
		}
	}
	r.retotal()
	v.row, v.entered, t.rows = r, true, append(t.rows, r)
}

// beyond reports whether x lies past a bound on that side.
func beyond(x integer, side int, limit integer) bool {
	if side == upper {
		return limit.less(x)
	}
	return x.less(limit)
}

// tighten sets a bound, and returns literals that cannot all hold if it meets the other.
func (t *tableau) tighten(v *variable, side int, b bound) (conflict []literal) {
	if other := v.bounds[1-side]; beyond(other.value, side, b.value) {
		return []literal{b.because, other.because}
	}
	if !v.entered {
		t.enter(v)
	}
	t.undo, t.dirty = append(t.undo, change{v, side, v.bounds[side]}), true
	if v.bounds[side] = b; v.row != nil {
		v.row.suspect = true
	} else if beyond(v.value, side, b.value) {
		step := b.value.minus(v.value)
		v.value = b.value
		for _, r := range t.rows {
			if k := r.coefficient(v); k != 0 {
				r.total, r.suspect = r.total.plus(step.times(k)), true
			}
		}
	}
	return nil
}

// loosen takes back all but the first n bounds.
func (t *tableau) loosen(n int) {
	for _, c := range slices.Backward(t.undo[n:]) {
		c.v.bounds[c.side] = c.was
	}
	t.undo = t.undo[:n]
}

// isIdle reports whether a variable names a sum on which there is no bound.
func (v *variable) isIdle() bool {
	return v.sum != nil && v.bounds[lower].because == always && v.bounds[upper].because == always
}

// dropIdleRows takes out the rows that only slow the pivots down.
func (t *tableau) dropIdleRows() {
	t.rows = slices.DeleteFunc(t.rows, func(r *row) bool {
		if r.v.isIdle() {
			r.v.row, r.v.entered = nil, false
		}
		return r.v.row == nil
	})
}

// check finds values within all bounds, or returns literals that cannot all hold, unless the work runs
// out. It picks idle variables, which never leave their rows, or the oldest, which by Bland's rule ends.
func (t *tableau) check() (conflict []literal) {
	for t.dirty && t.work >= 0 {
		broken, side := t.brokenRow()
		if broken == nil {
			t.dirty = false
			break
		}
		conflict = append(conflict[:0], broken.v.bounds[side].because)
		var free *variable
		for _, a := range broken.sum {
			blocking := a.v.bounds[side]
			if a.k > 0 {
				blocking = a.v.bounds[1-side]
			}
			if a.v.value != blocking.value && (free == nil || a.v.isIdle()) {
				free = a.v
			}
			conflict = append(conflict, blocking.because)
		}
		if free == nil {
			return conflict
		}
		broken.v.value = broken.v.bounds[side].value
		t.pivot(broken, free)
	}
	return nil
}

func (t *tableau) brokenRow() (broken *row, side int) {
	for _, r := range t.rows {
		if !r.suspect || broken != nil && broken.v.id < r.v.id {
			continue
		}
		r.suspect = false
		for s := range r.v.bounds {
			if beyond(r.total, s, r.v.bounds[s].value.times(r.scale)) {
				broken, side, r.suspect = r, s, true
			}
		}
	}
	return broken, side
}

// pivot solves a row for one variable of its sum.
func (t *tableau) pivot(r *row, v *variable) {
	t.work -= len(t.rows) / 4
	k, sign := r.coefficient(v), int64(1)
	if k < 0 {
		sign = -1
	}
	sum := combine(-sign, r.sum, sign, []addend{{r.v, r.scale}}, tableauBits)
	r.v.row, v.row = nil, r
	*r = row{v: v, scale: sign * k, sum: slices.DeleteFunc(sum, func(a addend) bool { return a.v == v }), suspect: true}
	r.retotal()
	for _, other := range t.rows {
		if k := other.coefficient(v); k != 0 {
			t.replace(other, k, r)
			t.work -= len(other.sum)
		}
	}
}

// current returns a variable's value, rounded down.
func (v *variable) current() (value integer) {
	switch {
	case v.row != nil:
		return v.row.total.over(v.row.scale)
	case v.entered:
		return v.value
	}
	for _, a := range v.sum {
		value = value.plus(a.v.current().times(a.k))
	}
	return value
}

// fractional returns the row of the coarsest variable whose value is not one of its integers, or nil.
func (t *tableau) fractional() (found *row) {
	for _, r := range t.rows {
		if r.v.sum == nil && (found == nil || r.v.grain > found.v.grain) && r.v.current().floor(r.v.grain).times(r.scale) != r.total {
			found = r
		}
	}
	return found
}

// split returns a sum that is always an integer but is not one now, and the integer below it.
// Moving the whole multiples to the variable's side settles at once what branching on it alone
// would try value by value.
func (r *row) split() (sum []addend, below integer) {
	sum, below = single(r.v).sum, r.v.current().floor(r.v.grain)
	for _, a := range r.sum {
		if a.k%r.scale != 0 || a.v.bounds[lower].value == a.v.bounds[upper].value {
			continue
		}
		if part := (addend{a.v, a.k / r.scale}); grainOf([]addend{part}) >= r.v.grain {
			named := a.v.sum
			if named == nil {
				named = single(a.v).sum
			}
			sum, below = combine(1, sum, -part.k, named, factorBits), below.minus(a.v.value.times(part.k))
		}
	}
	return sum, below
}
