package sat

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

// LogTo makes each Solve that ends in Unsat pass its refutation to receive: the clauses in DIMACS
// form, and a DRUP proof that they conflict. Nil turns the log off. It resets the solver.
func (s *Solver) LogTo(receive func(cnf, drup []byte)) {
	s.engine.proof = nil
	if receive != nil {
		s.engine.proof = &proof{receive: receive}
	}
	s.Reset()
}

// A proof holds the clauses that the engine was given, and those that it has learned and dropped.
type proof struct {
	receive      func(cnf, drup []byte)
	given, steps []byte
}

func (p *proof) reset() {
	if p != nil {
		p.given, p.steps = appendClause(p.given[:0], []Lit{True}), p.steps[:0]
	}
}

func (p *proof) give(lits []Lit)   { p.given = appendClause(p.given, lits) }
func (p *proof) derive(lits []Lit) { p.steps = appendClause(p.steps, lits) }

// tidy notes that a learned clause is dropped, or else that it loses its false literals.
func (p *proof) tidy(lits []Lit, dropped bool, values []truth) {
	if !dropped {
		kept := slices.DeleteFunc(slices.Clone(lits), func(l Lit) bool { return values[l] == no })
		if len(kept) == len(lits) {
			return
		}
		p.derive(kept)
	}
	p.steps = appendClause(append(p.steps, "d "...), lits)
}

func (p *proof) finish(variables int) {
	header := fmt.Appendf(nil, "p cnf %d %d\n", variables, bytes.Count(p.given, []byte("\n")))
	p.receive(append(header, p.given...), appendClause(slices.Clip(p.steps), nil))
}

func appendClause(text []byte, lits []Lit) []byte {
	for _, l := range lits {
		if l.sign() == 1 {
			text = append(text, '-')
		}
		text = append(strconv.AppendInt(text, int64(l.index())+1, 10), ' ')
	}
	return append(text, "0\n"...)
}
