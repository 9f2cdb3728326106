package sat

type kind uint8

const (
	variable kind = iota
	and
	xor
	ite
	majority
)

func (k kind) apply(a, b, c bool) bool {
	switch k {
	case and:
		return a && b
	case xor:
		return a != b
	case ite:
		return a && b || !a && c
	}
	return a && b || c && (a || b)
}

// shape is a gate in normal form. An operand that its kind lacks is False; no other is constant.
type shape struct {
	kind    kind
	a, b, c Lit
}

type gate struct {
	shape
	image Lit // the gate's literal in the engine, or False before it has one
}

// Var returns a new variable.
func (s *Solver) Var() Lit { return s.push(shape{}) }

// And returns a ∧ b.
func (s *Solver) And(a, b Lit) Lit {
	a, b = min(a, b), max(a, b)
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if l, ok := s.andOfAnds(a, b); ok {
		return l
	}
	return s.intern(shape{kind: and, a: a, b: b})
}

// andOfAnds applies the rules of Brummayer and Biere, "Local two-level
// and-inverter graph minimization without blowup". It needs a < b.
func (s *Solver) andOfAnds(a, b Lit) (Lit, bool) {
	p, q := s.gates[a.index()], s.gates[b.index()]
	if q.kind != and {
		return False, false
	}
	// The literals that a implies.
	a1, a2 := a, a
	if p.kind == and && a.sign() == 0 {
		a1, a2 = p.a, p.b
	}
	implied := func(l Lit) bool { return l == a || l == a1 || l == a2 }
	switch negated := b.sign() == 1; {
	case implied(q.a.Not()) || implied(q.b.Not()):
		return s.And(a, False^b.sign()), true
	case negated && implied(q.a):
		return s.And(a, q.b.Not()), true
	case negated && implied(q.b):
		return s.And(a, q.a.Not()), true
	case !negated && (a == q.a || a == q.b):
		return b, true
	case negated && p.kind == and && a.sign() == 1:
		return s.neither(p.shape, q.shape)
	}
	return False, false
}

// neither recognises ¬(c ∧ x) ∧ ¬(¬c ∧ y) as a choice between ¬x and ¬y.
func (s *Solver) neither(p, q shape) (Lit, bool) {
	switch {
	case p.a == q.a.Not():
		return s.Ite(p.a, p.b, q.b).Not(), true
	case p.a == q.b.Not():
		return s.Ite(p.a, p.b, q.a).Not(), true
	case p.b == q.a.Not():
		return s.Ite(p.b, p.a, q.b).Not(), true
	case p.b == q.b.Not():
		return s.Ite(p.b, p.a, q.a).Not(), true
	}
	return False, false
}

// Or returns a ∨ b.
func (s *Solver) Or(a, b Lit) Lit { return s.And(a.Not(), b.Not()).Not() }

// Xor returns a ≠ b.
func (s *Solver) Xor(a, b Lit) Lit {
	sign := a.sign() ^ b.sign()
	a, b = min(a, b)&^1, max(a, b)&^1
	switch q := s.gates[b.index()]; {
	case a == False:
		return b ^ sign
	case a == b:
		return False ^ sign
	case q.kind == xor && q.a == a:
		return q.b ^ sign
	case q.kind == xor && q.b == a:
		return q.a ^ sign
	}
	return s.intern(shape{kind: xor, a: a, b: b}) ^ sign
}

// Ite returns a if c holds, and b otherwise.
func (s *Solver) Ite(c, a, b Lit) Lit {
	if c.sign() == 1 {
		c, a, b = c.Not(), b, a
	}
	if c == False {
		return b
	}
	a, b = s.given(c, a), s.given(c.Not(), b)
	switch {
	case a == b:
		return a
	case a == b.Not():
		return s.Xor(c, b)
	case a == False || a == True:
		return s.And(c.Not(), b^a) ^ a
	case b == False || b == True:
		return s.And(c, a^b) ^ b
	}
	sign := a.sign()
	return s.intern(shape{kind: ite, a: c, b: a ^ sign, c: b ^ sign}) ^ sign
}

// given returns a literal that equals l wherever fact holds.
func (s *Solver) given(fact, l Lit) Lit {
	switch g := s.gates[l.index()]; {
	case l.index() == fact.index():
		return True ^ l ^ fact
	case g.kind == ite && g.a == fact:
		return g.b ^ l.sign()
	case g.kind == ite && g.a == fact.Not():
		return g.c ^ l.sign()
	}
	return l
}

// Majority returns whether at least two of a, b and c hold: an adder's carry.
func (s *Solver) Majority(a, b, c Lit) Lit {
	a, b = min(a, b), max(a, b)
	b, c = min(b, c), max(b, c)
	a, b = min(a, b), max(a, b)
	switch {
	case a == b || b == c:
		return b
	case a == b.Not():
		return c
	case b == c.Not():
		return a
	case a == False:
		return s.And(b, c)
	case a == True:
		return s.Or(b, c)
	}
	sign := a.sign()
	return s.intern(shape{kind: majority, a: a ^ sign, b: b ^ sign, c: c ^ sign}) ^ sign
}

// AndAll returns whether all of lits hold.
func (s *Solver) AndAll(lits []Lit) Lit { return balanced(lits, True, s.And) }

// OrAll returns whether any of lits holds.
func (s *Solver) OrAll(lits []Lit) Lit { return balanced(lits, False, s.Or) }

func balanced(lits []Lit, empty Lit, join func(a, b Lit) Lit) Lit {
	switch len(lits) {
	case 0:
		return empty
	case 1:
		return lits[0]
	}
	half := len(lits) / 2
	return join(balanced(lits[:half], empty, join), balanced(lits[half:], empty, join))
}

// intern returns the one gate of that shape.
func (s *Solver) intern(sh shape) Lit {
	if 2*len(s.gates) > len(s.table) {
		s.growTable()
	}
	slot := s.slot(sh)
	if *slot == 0 {
		*slot = s.push(sh).index()
	}
	return positive(*slot)
}

func (s *Solver) push(sh shape) Lit {
	s.gates = append(roomy(s.gates, 1), gate{shape: sh})
	return positive(int32(len(s.gates) - 1))
}

// slot returns the table's entry for sh, or the empty one where it belongs.
func (s *Solver) slot(sh shape) *int32 {
	const golden = 0x9e3779b97f4a7c15
	hash := ((uint64(sh.a)<<32|uint64(sh.b))*golden + (uint64(sh.c)<<3 | uint64(sh.kind))) * golden
	for i := hash >> 32; ; i++ {
		if slot := &s.table[i&uint64(len(s.table)-1)]; *slot == 0 || s.gates[*slot].shape == sh {
			return slot
		}
	}
}

func (s *Solver) growTable() {
	size := len(s.table)
	for size < 4*len(s.gates) {
		size *= 2
	}
	s.table = zeroed(s.table, size)
	for i, g := range s.gates {
		if g.kind != variable {
			*s.slot(g.shape) = int32(i)
		}
	}
}
