package linear

// A literal is a node of the circuit, or in its low bit the negation of one.
type literal int32

const (
	always literal = iota
	never
)

func (l literal) not() literal { return l ^ 1 }

func (l literal) negated() bool { return l&1 != 0 }

// A node is the conjunction of two literals, an atom "v is at most limit", or else a free condition.
type node struct {
	left, right literal
	v           *variable
	limit       integer

	level  int
	reason []literal // the clause that set it
	seen   bool
}

func (n *node) isGate() bool { return n.left != n.right }

type atomKey struct {
	v     *variable
	limit integer
}

func (s *solver) node(l literal) *node { return s.nodes[l>>1] }

func (s *solver) newNode(n *node) literal {
	s.nodes, s.holds, s.watches = append(s.nodes, n), append(s.holds, false, false), append(s.watches, nil, nil)
	return literal(2 * (len(s.nodes) - 1))
}

// settled returns the constant that a literal is known to be, or else the literal. Like all that
// builds the circuit, it is for the time between two searches.
func (s *solver) settled(l literal) literal {
	switch {
	case s.holds[l]:
		return always
	case s.holds[l.not()]:
		return never
	}
	return l
}

func (s *solver) and(x, y literal) literal {
	x, y = s.settled(x), s.settled(y)
	x, y = min(x, y), max(x, y)
	switch {
	case x == always || x == y:
		return y
	case x == never || x == y.not():
		return never
	}
	gate, known := s.gates[[2]literal{x, y}]
	if !known {
		gate = s.newNode(&node{left: x, right: y})
		s.gates[[2]literal{x, y}] = gate
		s.watch([]literal{gate.not(), x})
		s.watch([]literal{gate.not(), y})
		s.watch([]literal{gate, x.not(), y.not()})
	}
	return s.settled(gate)
}

func (s *solver) or(x, y literal) literal { return s.and(x.not(), y.not()).not() }

func (s *solver) ite(cond, x, y literal) literal {
	if x == y {
		return x
	}
	return s.or(s.and(cond, x), s.and(cond.not(), y))
}

func (s *solver) same(x, y literal) literal { return s.ite(x, y, y.not()) }

// newVariable returns an integer between two multiples of 2^grain.
func (s *solver) newVariable(low, high integer, grain int, extend func(*model) integer) *variable {
	v := &variable{id: len(s.variables), grain: grain, bounds: [2]bound{{value: low}, {value: high}}, extend: extend, entered: true}
	if low.negative() == high.negative() {
		v.value = low
	}
	s.variables = append(s.variables, v)
	return v
}

// named returns the variable that stands for a primitive sum.
func (s *solver) named(sum []addend) *variable {
	if len(sum) == 1 {
		return sum[0].v
	}
	key := keyOf(sum)
	v := s.sums[key]
	if v == nil {
		// These bounds have no literal behind them, so they must not rest on one.
		limit := power(valueBits + factorBits + 8)
		v = s.newVariable(limit.neg(), limit, grainOf(sum), nil)
		v.sum, v.entered, s.sums[key] = sum, false, v
	}
	return v
}

// interval bounds a form by what is known.
func (s *solver) interval(f form) (low, high integer) {
	if low, high = extent(f.sum); len(f.sum) > 1 {
		factor, sum := primitive(f.sum)
		if v := s.sums[keyOf(sum)]; v != nil {
			least, greatest := extent([]addend{{v, factor}})
			if low.less(least) {
				low = least
			}
			if greatest.less(high) {
				high = greatest
			}
		}
	}
	return low.plus(f.constant), high.plus(f.constant)
}

// atMostZero returns the literal f <= 0.
func (s *solver) atMostZero(f form) literal {
	switch low, high := s.interval(f); {
	case !(integer{}).less(high):
		return always
	case (integer{}).less(low):
		return never
	}
	return s.settled(s.atom(f.sum, f.constant.neg()))
}

// atom returns the literal sum <= limit.
func (s *solver) atom(sum []addend, limit integer) literal {
	factor, sum := primitive(sum)
	v, sign := s.named(sum), literal(0)
	if factor < 0 {
		factor, limit, sign = -factor, small(-1).minus(limit), 1
	}
	key := atomKey{v, limit.over(factor).floor(v.grain)}
	l, known := s.atoms[key]
	if !known {
		l = s.newNode(&node{v: v, limit: key.limit})
		s.atoms[key], v.atoms = l, append(v.atoms, l)
	}
	return l ^ sign
}

func (s *solver) isZero(f form) literal { return s.and(s.atMostZero(f), s.atMostZero(f.times(-1))) }

// A model satisfies what has been asserted. It grows with the circuit.
type model struct {
	values []integer
	truths []truth // by node
	seed   uint64
}

type truth uint8

const (
	open truth = iota
	no
	yes
)

// noise returns bits that differ between models.
func (m *model) noise(id int) uint64 {
	x := (m.seed<<32 + uint64(id) + 1) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9 >> 16
}

func (s *solver) valueIn(m *model, f form) integer {
	value := f.constant
	for _, a := range f.sum {
		for len(m.values) <= a.v.id {
			next := s.variables[len(m.values)]
			if next.sum != nil {
				m.values = append(m.values, s.valueIn(m, form{sum: next.sum}))
			} else {
				m.values = append(m.values, next.extend(m))
			}
		}
		value = value.plus(m.values[a.v.id].times(a.k))
	}
	return value
}

func (s *solver) holdsIn(m *model, l literal) bool {
	id, n := int(l>>1), s.node(l)
	if id >= len(m.truths) {
		m.truths = append(m.truths, make([]truth, len(s.nodes)-len(m.truths))...)
	}
	if m.truths[id] == open {
		var holds bool
		switch {
		case n.isGate():
			holds = s.holdsIn(m, n.left) && s.holdsIn(m, n.right)
		case n.v != nil:
			holds = !n.limit.less(s.valueIn(m, single(n.v)))
		default:
			holds = m.noise(id)&1 == 0
		}
		if m.truths[id] = no; holds {
			m.truths[id] = yes
		}
	}
	return m.truths[id] == yes != l.negated()
}

// snapshot returns the model at which a search has ended.
func (s *solver) snapshot() *model {
	s.found++
	m := &model{values: make([]integer, len(s.variables)), truths: make([]truth, len(s.nodes)), seed: s.found}
	for i, v := range s.variables {
		m.values[i] = v.current()
	}
	for _, l := range s.trail {
		if m.truths[l>>1] = yes; l.negated() {
			m.truths[l>>1] = no
		}
	}
	return m
}
