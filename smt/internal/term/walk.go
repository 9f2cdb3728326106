package term

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Cone returns the terms that the roots depend on, themselves included, arguments first.
func (b *Builder) Cone(roots ...*Term) []*Term { return b.cone(0, roots) }

// VarsOf returns the variables in the roots that have one of the marks.
func (b *Builder) VarsOf(marks Marks, roots ...*Term) []*Term {
	return slices.DeleteFunc(b.cone(marks, roots), func(t *Term) bool { return t.Op != OpVar })
}

func (b *Builder) cone(marks Marks, roots []*Term) []*Term {
	b.epoch++
	var order []*Term
	var visit func(*Term)
	visit = func(t *Term) {
		if t.seen == b.epoch || marks != 0 && t.Marks&marks == 0 {
			return
		}
		t.seen = b.epoch
		for _, arg := range t.Args {
			visit(arg)
		}
		order = append(order, t)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}

// A Substitution replaces variables in terms.
type Substitution struct {
	b       *Builder
	marks   Marks
	replace func(*Term) *Term
	done    map[*Term]*Term
}

// Substitute returns the substitution that asks replace, once, about each variable and
// application with one of the marks. An answer of nil keeps it. replace may use the substitution.
func (b *Builder) Substitute(marks Marks, replace func(*Term) *Term) *Substitution {
	return &Substitution{b, marks, replace, map[*Term]*Term{}}
}

// Of returns t with the substitution made.
func (s *Substitution) Of(t *Term) *Term {
	if t.Marks&s.marks == 0 {
		return t
	}
	if done := s.done[t]; done != nil {
		return done
	}
	result := t
	if t.Op != OpVar {
		var few [3]*Term
		args := few[:0]
		for i, arg := range t.Args {
			args = append(args, s.Of(arg))
			if i == 0 && t.Op == OpIte && args[0].IsConst() {
				result = s.Of(t.Args[2-args[0].Value.Lo])
				s.done[t] = result
				return result
			}
		}
		result = s.b.Rebuild(t, args...)
	}
	if t.Op == OpVar || t.Op == OpApply {
		if replaced := s.replace(result); replaced != nil {
			result = replaced
		}
	}
	s.done[t] = result
	return result
}

// Shape returns a text that two terms share only if they are equal up to the names of variables.
func (b *Builder) Shape(root *Term) string {
	cone := b.Cone(root)
	place := make(map[*Term]int, len(cone))
	text := make([]byte, 0, 12*len(cone))
	for i, t := range cone {
		place[t] = i
		text = append(text, byte(t.Op), byte(t.Marks), t.Sort.prec)
		text = binary.AppendUvarint(text, uint64(t.Sort.width))
		text = binary.AppendUvarint(text, uint64(t.Param))
		switch t.Op {
		case OpConst:
			text = binary.AppendUvarint(text, uint64(t.ID))
		case OpApply:
			text = fmt.Appendf(text, "%p %d ", t.Func, len(t.Args))
		}
		for _, arg := range t.Args {
			text = binary.AppendUvarint(text, uint64(place[arg]))
		}
	}
	return string(text)
}

// String spells the term for debugging.
func (t *Term) String() string {
	switch t.Op {
	case OpConst:
		if t.Sort.IsFloat() {
			return t.Format().Shortest(t.Value.Bits)
		}
		return fmt.Sprintf("%#x", t.Value.Big())
	case OpVar:
		return fmt.Sprintf("v%d", t.ID)
	case OpApply:
		return fmt.Sprint(t.Func.Name, t.Args)
	}
	if t.Param != 0 {
		return fmt.Sprint(t.Op, ".", t.Param, t.Args)
	}
	return fmt.Sprint(t.Op.String(), t.Args)
}
