// Package drup checks that a set of clauses has no model. Each step of the proof must follow from
// the clauses before it by unit propagation alone (Goldberg and Novikov's RUP, with deletions).
// It shares no code with the solver.
package drup

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Check returns nil if the proof, in DRUP's text form, refutes the formula, in DIMACS form.
// Both have one clause a line.
func Check(cnf, proof []byte) error {
	header, cnf, _ := bytes.Cut(cnf, []byte("\n"))
	var variables, count int
	if _, err := fmt.Sscanf(string(header), "p cnf %d %d", &variables, &count); err != nil || variables < 0 {
		return fmt.Errorf("%q is no DIMACS header", header)
	}
	c := checker{isTrue: make([]bool, 2*variables), watching: make([][]*clause, 2*variables), derived: map[string][]*clause{}}
	for line := range bytes.Lines(cnf) {
		literals, err := readClause(line, variables)
		if err != nil {
			return err
		}
		c.add(literals)
		count--
	}
	if count != 0 {
		return errors.New("the header miscounts the clauses")
	}
	step := 0
	for line := range bytes.Lines(proof) {
		step++
		line, deletion := bytes.CutPrefix(line, []byte("d "))
		literals, err := readClause(line, variables)
		switch key := keyOf(literals); {
		case err != nil:
			return err
		case deletion:
			if same := c.derived[key]; len(same) > 0 {
				same[0].deleted, c.derived[key] = true, same[1:]
			}
		case !c.implies(literals):
			return fmt.Errorf("step %d does not follow: %s", step, bytes.TrimSpace(line))
		case len(literals) == 0:
			return nil
		default:
			c.derived[key] = append(c.derived[key], c.add(literals))
		}
	}
	return errors.New("the proof does not reach the empty clause")
}

// A literal is twice its variable's number from 0, plus 1 if it is negated.
type literal int32

// readClause returns the literals of a line in order, each once.
func readClause(line []byte, variables int) ([]literal, error) {
	literals := make([]literal, 0, bytes.Count(line, []byte(" ")))
	for word := range bytes.FieldsSeq(line) {
		switch n, err := strconv.Atoi(string(word)); {
		case err != nil || n > variables || n < -variables:
			return nil, fmt.Errorf("%q is no literal", word)
		case n > 0:
			literals = append(literals, literal(2*n-2))
		case n < 0:
			literals = append(literals, literal(-2*n-1))
		default:
			slices.Sort(literals)
			return slices.Compact(literals), nil
		}
	}
	return nil, fmt.Errorf("the clause %q has no end", line)
}

func keyOf(literals []literal) string {
	var key []byte
	for _, l := range literals {
		key = append(key, byte(l), byte(l>>8), byte(l>>16), byte(l>>24))
	}
	return string(key)
}

// A clause is watched by its first two literals.
type clause struct {
	literals []literal
	deleted  bool
}

type checker struct {
	isTrue   []bool      // by literal
	watching [][]*clause // by literal
	trail    []literal   // the true literals; between steps, those that the clauses imply
	conflict bool        // the clauses conflict with no assumption
	derived  map[string][]*clause
}

func (c *checker) isFalse(l literal) bool { return c.isTrue[l^1] }

func (c *checker) add(literals []literal) *clause {
	added := &clause{literals: slices.DeleteFunc(literals, c.isFalse)}
	switch open := added.literals; {
	case c.conflict:
	case len(open) == 0:
		c.conflict = true
	case len(open) == 1:
		c.conflict = !c.assume(open[0])
	default:
		c.watching[open[0]] = append(c.watching[open[0]], added)
		c.watching[open[1]] = append(c.watching[open[1]], added)
	}
	return added
}

// implies reports whether making every literal false leads to a conflict.
func (c *checker) implies(literals []literal) bool {
	if c.conflict {
		return true
	}
	start := len(c.trail)
	conflict := slices.ContainsFunc(literals, func(l literal) bool { return !c.assume(l ^ 1) })
	for _, l := range c.trail[start:] {
		c.isTrue[l] = false
	}
	c.trail = c.trail[:start]
	return conflict
}

// assume makes a literal true, with all that follows by propagation. It returns false on a conflict.
func (c *checker) assume(l literal) bool {
	next := len(c.trail)
	consistent := c.set(l)
	for ; consistent && next < len(c.trail); next++ {
		falsified := c.trail[next] ^ 1
		c.watching[falsified] = slices.DeleteFunc(c.watching[falsified], func(watched *clause) bool {
			if watched.deleted || c.rewatch(watched, falsified) {
				return true
			}
			consistent = consistent && c.set(watched.literals[0])
			return false
		})
	}
	return consistent
}

func (c *checker) set(l literal) bool {
	if !c.isTrue[l] && !c.isFalse(l) {
		c.isTrue[l], c.trail = true, append(c.trail, l)
	}
	return c.isTrue[l]
}

// rewatch moves a watch off a false literal. If it does not, the clause's first literal must be true.
func (c *checker) rewatch(watched *clause, falsified literal) bool {
	literals := watched.literals
	if literals[0] == falsified {
		literals[0], literals[1] = literals[1], falsified
	}
	for i := 2; i < len(literals) && !c.isTrue[literals[0]]; i++ {
		if !c.isFalse(literals[i]) {
			literals[1], literals[i] = literals[i], falsified
			c.watching[literals[1]] = append(c.watching[literals[1]], watched)
			return true
		}
	}
	return false
}
