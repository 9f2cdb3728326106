package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/smt"
)

// A call that writes nothing is no event, so it may be dropped, merged or moved.

func (c *unknownCall) isPure() bool {
	return !slices.ContainsFunc(c.allowed[:], func(m accessMode) bool { return m&writes != 0 })
}

// noteCall doubts a pair in which a function writes nothing only as the source calls it.
func (s *site) noteCall(callee string, pure bool) {
	if s.Side == Source && pure {
		s.pureCallees = append(s.pureCallees, callee)
	} else if s.Side == Target && !pure && slices.Contains(s.pureCallees, callee) {
		s.doubt(s.reached, "a call to "+callee+" that loses its attributes")
	}
}

// startPure makes the call's behaviour a function of what it can see.
func (c *unknownCall) startPure(kind string, args []Value) {
	b := c.B
	c.prefix = fmt.Sprint(kind, c.allowed != effects{}, " ")
	for _, x := range slices.Concat(args...) {
		c.inputs = append(c.inputs, x.Poison)
		if c.Side == Source {
			c.doubt(b.And(c.reached, x.Poison), "poison passed to "+c.callee)
		}
		parts := []*smt.Term{x.Term, x.Object}
		if x.IsFloat() && !isWide(x.Type) {
			parts = append(parts, b.Ite(b.IsNaN(x.Term), b.Concat(x.NaN.Sign, x.NaN.Quiet, x.NaN.Payload), b.Int(0, x.NaN.Payload.Width()+2)))
		} else if x.IsFloat() {
			parts[0] = c.Encode(x)
		}
		for _, part := range parts {
			if part != nil {
				c.inputs = append(c.inputs, b.Ite(x.Poison, b.Zero(part.Sort), part))
			}
		}
	}
	if c.allowed != (effects{}) {
		version := c.version(c.memory)
		later := smt.Function{Name: "the memory that a call reads after other calls", Result: version.Sort, Marks: Input | Approximate}
		c.inputs = append(c.inputs, b.Ite(b.IsZero(c.position), version, c.apply(later, c.position, version)))
	}
	if old := c.source.Module.Function(calleeName(c.in)); old != nil && !old.IsDefinition() {
		c.certain = old
	}
	if !c.certain.Attrs.Has("speculatable") {
		c.fault(c.does("is undefined"), "the call to "+c.callee+" is undefined for these arguments")
	}
}

// version returns a term that two memories share only if unknown code sees the same in them.
func (r *Run) version(m *memory) *smt.Term {
	b := r.B
	if m == nil || m.forgets {
		return b.Int(0, offsetBits)
	}
	if m.version != nil {
		return m.version
	}
	before := r.version(m.before)
	after := func(what string, args ...*smt.Term) *smt.Term {
		f := smt.Function{Name: "the memory that a call reads after " + what, Result: before.Sort, Marks: Input | Approximate}
		return r.apply(f, append(args, before)...)
	}
	seen := b.False
	if m.name != "" {
		seen = b.And(m.when, r.byObject(m.at.object, func(o *object) *smt.Term { return b.Truth(o.escapes || o.kind == globalObject) }, b.True))
	}
	switch {
	case m.stored != nil:
		x := r.bytesOf(*m.stored)
		m.version = b.Ite(seen, after("a store of "+m.stored.Type.String(), m.at.object, m.at.offset, x.Term, x.Poison), before)
	case m.rewrite == nil:
		m.version = b.Ite(m.when, r.version(m.other), before)
	case seen == b.False:
		m.version = before // the position tells what unknown functions wrote
	default:
		unsupported("a call that only reads memory, after a copy, fill or lifetime marker")
	}
	return m.version
}
