package sat

// encodeAssertions gives the engine the new assertions. It returns false if stopped.
func (s *Solver) encodeAssertions() bool {
	for ; s.encoded < len(s.asserted); s.encoded++ {
		l := s.asserted[s.encoded]
		if !s.encode(l) {
			return false
		}
		s.engine.addClause(s.image(l))
	}
	return true
}

// encode defines root, and all that it depends on, operands first.
// It keeps its own stack, as circuits may be very deep.
func (s *Solver) encode(root Lit) bool {
	s.pending = append(s.pending[:0], root.index())
	for len(s.pending) > 0 {
		if s.engine.budget.spent() {
			return false
		}
		top := len(s.pending) - 1
		i := s.pending[top]
		if !s.defined(i) {
			g := &s.gates[i]
			for _, operand := range [...]Lit{g.c, g.b, g.a} {
				if !s.defined(operand.index()) {
					s.pending = append(s.pending, operand.index())
				}
			}
			if len(s.pending)-1 > top {
				continue
			}
			s.define(g)
		}
		s.pending = s.pending[:top]
	}
	return true
}

func (s *Solver) defined(i int32) bool { return i == 0 || s.gates[i].image != False }

func (s *Solver) image(l Lit) Lit { return s.gates[l.index()].image ^ l.sign() }

// define gives g a variable, and the clauses that tie it to its operands.
func (s *Solver) define(g *gate) {
	e := &s.engine
	a, b, c := s.image(g.a), s.image(g.b), s.image(g.c)
	// A gate first tries the value that its operands' first tries would give it.
	out := e.newVariable(g.kind != variable && g.kind.apply(e.prefers(a), e.prefers(b), e.prefers(c)))
	g.image = out
	switch g.kind {
	case and:
		e.addClause(out.Not(), a)
		e.addClause(out.Not(), b)
		e.addClause(out, a.Not(), b.Not())
	case xor:
		e.equateIf(a.Not(), out, b)
		e.equateIf(a, out, b.Not())
	case ite:
		e.equateIf(a, out, b)
		e.equateIf(a.Not(), out, c)
	case majority:
		e.followIfEqual(out, a, b)
		e.followIfEqual(out, a, c)
		e.followIfEqual(out, b, c)
	}
}

func (e *engine) equateIf(condition, out, x Lit) {
	e.addClause(out.Not(), x, condition.Not())
	e.addClause(out, x.Not(), condition.Not())
}

// followIfEqual makes out equal to x and y wherever they agree.
func (e *engine) followIfEqual(out, x, y Lit) {
	e.addClause(out.Not(), x, y)
	e.addClause(out, x.Not(), y.Not())
}
