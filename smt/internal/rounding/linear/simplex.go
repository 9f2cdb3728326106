// Package linear solves linear inequalities exactly: over the rationals by the simplex method, and
// over the integers by branching along a reduced lattice basis.
package linear

import (
	"slices"

	"fpverify/smt/internal/rounding/dyadic"
)

type num = dyadic.Num

// A Meter counts work, roughly in multiplications.
type Meter struct {
	Spent, Limit int
	// Stop, if not nil, is asked now and then whether to act as if the limit were passed.
	Stop  func() bool
	asked int
}

// Exhausted is the panic that ends work past a Meter's limit. It may leave a Tableau half changed.
type Exhausted struct{}

// Spend counts some work.
func (m *Meter) Spend(work int) {
	const interval = 20_000
	if m.Spent += work; m.Spent > m.Limit {
		panic(Exhausted{})
	}
	if m.Spent > m.asked+interval && m.Stop != nil {
		if m.asked = m.Spent; m.Stop() {
			panic(Exhausted{})
		}
	}
}

// A Term is a multiple of a Tableau's variable.
type Term struct {
	Var  int
	Coef num
}

// A Tableau holds variables with bounds, of which some are sums of others, and a value for each.
// The method is that of Dutertre and de Moura, "A Fast Linear-Arithmetic Solver for DPLL(T)".
// Bland's rule, the least variable first, keeps it from cycling.
type Tableau struct {
	*Meter
	vars    []variable
	rows    []row
	columns []column
	stuck   int // the row at which Feasible last failed, or -1
}

type variable struct {
	Bounds
	basic bool
	at    int // its row if it is basic, and else its column
}

type column struct {
	variable int
	value    num
}

// A row says that den times its variable is value, plus coef[j] times any change in column j.
// den is odd and positive. Clones share coef, which may lack trailing zeros.
type row struct {
	variable   int
	den, value num
	coef       []num
}

func (r *row) at(j int) num {
	if j < len(r.coef) {
		return r.coef[j]
	}
	return num{}
}

// Clone returns a copy that can be changed on its own.
func (t *Tableau) Clone() Tableau {
	t.Spend(len(t.vars))
	return Tableau{t.Meter, roomy(t.vars), roomy(t.rows), slices.Clone(t.columns), -1}
}

func roomy[T any](s []T) []T { return append(make([]T, 0, len(s)+2), s...) }

// Bounds returns the bounds that v was given.
func (t *Tableau) Bounds(v int) Bounds { return t.vars[v].Bounds }

// Value returns v's present value as a fraction.
func (t *Tableau) Value(v int) (value, den num) {
	if x := &t.vars[v]; x.basic {
		return t.rows[x.at].value, t.rows[x.at].den
	}
	return t.columns[t.vars[v].at].value, dyadic.One
}

// Values returns the numerators of all the present values, over one positive denominator.
func (t *Tableau) Values() (values []num, den num) {
	t.Spend(4 * len(t.vars))
	den = dyadic.One
	for i := range t.rows {
		den = den.Mul(t.rows[i].den.Quo(dyadic.GCD(den, t.rows[i].den)))
	}
	values = make([]num, len(t.vars))
	for v := range values {
		value, own := t.Value(v)
		values[v] = value.Mul(den.Quo(own))
	}
	return values, den
}

// NewVar returns a new variable, with bounds that are not empty. Variables count from 0.
func (t *Tableau) NewVar(b Bounds) int {
	v := len(t.vars)
	t.vars, t.columns = append(t.vars, variable{at: len(t.columns)}), append(t.columns, column{variable: v})
	t.Restrict(v, b)
	return v
}

// NewSum returns a new variable that equals the sum of the terms.
func (t *Tableau) NewSum(terms []Term) int {
	sum := row{variable: len(t.vars), den: dyadic.One, coef: make([]num, len(t.columns))}
	for _, term := range terms {
		x := &t.vars[term.Var]
		if !x.basic {
			coef := term.Coef.Mul(sum.den)
			sum.coef[x.at], sum.value = sum.coef[x.at].Add(coef), sum.value.Add(coef.Mul(t.columns[x.at].value))
			continue
		}
		r := &t.rows[x.at]
		common := dyadic.GCD(sum.den, r.den)
		t.combine(&sum, r.den.Quo(common), term.Coef.Mul(sum.den.Quo(common)), r.coef, r.value)
	}
	t.reduce(&sum)
	t.vars, t.rows = append(t.vars, variable{basic: true, at: len(t.rows)}), append(t.rows, sum)
	return sum.variable
}

// combine multiplies r by scale, and adds times a list of coefficients and a value, in place.
func (t *Tableau) combine(r *row, scale, times num, coef []num, value num) {
	t.Spend(len(r.coef))
	if scale != dyadic.One {
		for j, c := range r.coef {
			r.coef[j] = c.Mul(scale)
		}
		r.den, r.value = r.den.Mul(scale), r.value.Mul(scale)
	}
	for j, c := range coef {
		if !c.IsZero() {
			r.coef[j] = r.coef[j].Add(c.Mul(times))
		}
	}
	r.value = r.value.Add(value.Mul(times))
}

// reduce cancels the common odd factor of a row, in place.
func (t *Tableau) reduce(r *row) {
	if r.den == dyadic.One {
		return
	}
	// Long numbers cost several times as much.
	t.Spend(len(r.coef) * (2 + r.den.Len()/16))
	common := r.den
	for _, c := range r.coef {
		if common = dyadic.GCD(common, c); common.IsPow2() {
			return
		}
	}
	// The value is a sum of multiples of the coefficients, so it has the factor too.
	common = common.Shift(-common.Zeros())
	for j, c := range r.coef {
		r.coef[j] = c.Quo(common)
	}
	r.den, r.value = r.den.Quo(common), r.value.Quo(common)
}

// Restrict narrows v's bounds, and reports whether any value is left between them.
func (t *Tableau) Restrict(v int, b Bounds) bool {
	x := &t.vars[v]
	t.stuck = -1
	switch x.Bounds = x.Meet(b); {
	case x.Empty():
		return false
	case x.basic:
	case x.HasLo && t.columns[x.at].value.Less(x.Lo):
		t.move(x.at, x.Lo)
	case x.HasHi && x.Hi.Less(t.columns[x.at].value):
		t.move(x.at, x.Hi)
	}
	return true
}

// Slack reports whether v is at neither of its bounds.
func (t *Tableau) Slack(v int) bool {
	x := &t.vars[v]
	value, den := t.Value(v)
	return (!x.HasLo || x.Lo.Mul(den).Less(value)) && (!x.HasHi || value.Less(x.Hi.Mul(den)))
}

// Implied reports whether the other bounds keep v within its own, with room to spare.
func (t *Tableau) Implied(v int) bool {
	if !t.Slack(v) {
		return false
	}
	b := t.vars[v].Bounds
	for _, end := range [...]Bounds{{Hi: b.Lo, HasHi: b.HasLo}, {Lo: b.Hi, HasLo: b.HasHi}} {
		if !end.HasLo && !end.HasHi {
			continue
		}
		if trial := t.Clone(); trial.Restrict(v, end) && trial.Feasible() {
			return false
		}
	}
	return true
}

// Drop removes a sum and its bounds, unless it is a column. The later variables move down by one.
func (t *Tableau) Drop(v int) bool {
	x := t.vars[v]
	if !x.basic {
		return false
	}
	t.rows, t.vars = slices.Delete(t.rows, x.at, x.at+1), slices.Delete(t.vars, v, v+1)
	for i := range t.rows {
		if t.rows[i].variable > v {
			t.rows[i].variable--
		}
		t.vars[t.rows[i].variable].at = i
	}
	for j := range t.columns {
		if t.columns[j].variable > v {
			t.columns[j].variable--
		}
	}
	return true
}

func (t *Tableau) move(j int, to num) {
	t.Spend(len(t.rows))
	change := to.Sub(t.columns[j].value)
	t.columns[j].value = to
	for i := range t.rows {
		r := &t.rows[i]
		r.value = r.value.Add(r.at(j).Mul(change))
	}
}

// pivot exchanges the variables of row i and column j, and gives the former the value to.
func (t *Tableau) pivot(i, j int, to num) {
	old, entering := t.rows[i], t.columns[j]
	unit := dyadic.Int(int64(old.coef[j].Sign())).Shift(-old.coef[j].Zeros())
	solved := row{variable: entering.variable, den: old.coef[j].Mul(unit), coef: make([]num, len(t.columns))}
	for k, c := range old.coef {
		solved.coef[k] = c.Mul(unit.Neg())
	}
	solved.coef[j] = old.den.Mul(unit)
	change := old.den.Mul(to).Sub(old.value).Mul(unit)
	solved.value = solved.den.Mul(entering.value).Add(change)
	for k := range t.rows {
		r := &t.rows[k]
		if times := r.at(j); k != i && !times.IsZero() {
			coef := make([]num, len(t.columns))
			copy(coef, r.coef)
			r.coef, coef[j] = coef, num{}
			t.combine(r, solved.den, times, solved.coef, change)
			t.reduce(r)
		}
	}
	t.Spend(len(t.rows) + len(t.columns))
	t.rows[i], t.columns[j] = solved, column{old.variable, to}
	t.vars[entering.variable].basic, t.vars[entering.variable].at = true, i
	t.vars[old.variable].basic, t.vars[old.variable].at = false, j
}

// entering returns a column that can move r's variable in the direction, or -1. It is the one that
// can move it furthest, until many steps have been taken; then it follows Bland's rule.
func (t *Tableau) entering(r *row, direction, steps int) int {
	const greedySteps, unlimited = 40, 1 << 20
	best, bestReach := -1, 0
	for j, c := range r.coef {
		col := &t.columns[j]
		if c.IsZero() {
			continue
		}
		end, limited := t.vars[col.variable].end(direction * c.Sign())
		if limited && end.Equal(col.value) {
			continue
		}
		reach := unlimited + c.Zeros() - c.Len()
		switch {
		case steps >= greedySteps:
			reach = -col.variable
		case limited:
			reach = c.Len() + end.Sub(col.value).Len()
		}
		if best < 0 || reach > bestReach {
			best, bestReach = j, reach
		}
	}
	return best
}

// Feasible moves to values within all bounds, and reports whether there are any.
func (t *Tableau) Feasible() bool {
	for steps := 0; ; steps++ {
		t.Spend(len(t.rows))
		broken, direction := -1, 0
		for i := range t.rows {
			switch r, x := &t.rows[i], &t.vars[t.rows[i].variable]; {
			case broken >= 0 && r.variable > t.rows[broken].variable:
			case x.HasLo && r.value.Less(x.Lo.Mul(r.den)):
				broken, direction = i, 1
			case x.HasHi && x.Hi.Mul(r.den).Less(r.value):
				broken, direction = i, -1
			}
		}
		if broken < 0 {
			return true
		}
		r := &t.rows[broken]
		j := t.entering(r, direction, steps)
		if j < 0 {
			t.stuck = broken
			return false
		}
		to, _ := t.vars[r.variable].end(-direction)
		t.pivot(broken, j, to)
	}
}

// Blames reports whether v's bounds may be among those that Feasible has just found to contradict.
func (t *Tableau) Blames(v int) bool {
	x := &t.vars[v]
	if t.stuck < 0 || x.basic {
		return t.stuck < 0 || x.at == t.stuck
	}
	return !t.rows[t.stuck].at(x.at).IsZero()
}

// Extreme returns the greatest integer that is not above the sum's maximum, or, if direction is
// negative, the least that is not below its minimum. The values must be feasible and the sum bounded.
func (t *Tableau) Extreme(terms []Term, direction int) num {
	t.NewSum(terms)
	last := len(t.rows) - 1
	for steps := 0; ; steps++ {
		j := t.entering(&t.rows[last], direction, steps)
		if j < 0 {
			break
		}
		t.advance(j, direction*t.rows[last].coef[j].Sign())
	}
	sum := t.rows[last]
	t.rows, t.vars = t.rows[:last], t.vars[:sum.variable]
	if direction > 0 {
		return sum.value.FloorDiv(sum.den)
	}
	return sum.value.CeilDiv(sum.den)
}

// advance moves column j in the direction until some variable meets a bound.
func (t *Tableau) advance(j, direction int) {
	t.Spend(2 * len(t.rows))
	to, limited := t.vars[t.columns[j].variable].end(direction)
	blocking, room, rate := -1, to.Sub(t.columns[j].value).Abs(), dyadic.One
	for i := range t.rows {
		r := &t.rows[i]
		c := r.at(j)
		end, ok := t.vars[r.variable].end(direction * c.Sign())
		if c.IsZero() || !ok {
			continue
		}
		gap := end.Mul(r.den).Sub(r.value).Abs()
		order := gap.Mul(rate).Cmp(room.Mul(c.Abs()))
		if !limited || order < 0 || order == 0 && blocking >= 0 && r.variable < t.rows[blocking].variable {
			blocking, room, rate, to, limited = i, gap, c.Abs(), end, true
		}
	}
	switch {
	case !limited:
		panic("linear: the sum is unbounded")
	case blocking < 0:
		t.move(j, to)
	default:
		t.pivot(blocking, j, to)
	}
}
