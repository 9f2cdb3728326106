package semantics

import (
	"fmt"
	"slices"

	"fpverify/smt"
)

// A call that writes nothing is no event, so it may be dropped, merged or moved.

func (c *unknownCall) isPure() bool {
	return !slices.ContainsFunc(c.allowed[:], func(m accessMode) bool { return m&writes != 0 })
}

// noteCall doubts a pair in which a function lacks an effect only as the source calls it.
func (s *site) noteCall(callee, effect string, lacks bool) {
	if s.Side == Source && lacks {
		s.pureCallees = append(s.pureCallees, callee+effect)
	} else if s.Side == Target && !lacks && slices.Contains(s.pureCallees, callee+effect) {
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
		version := c.withStatus(c.version(c.memory))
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

// withStatus adds to a version of memory what else the callee may read: errno, the exceptions, and
// which of the locals that it knows have died.
func (c *unknownCall) withStatus(version *smt.Term) *smt.Term {
	b := c.B
	changedBy := func(what string, changed *smt.Term, args ...*smt.Term) {
		if changed != b.False {
			f := smt.Function{Name: "what a call reads after " + what, Result: version.Sort, Marks: Input | Approximate}
			version = b.Ite(changed, c.apply(f, append(args, version)...), version)
		}
	}
	if errno := c.errnoOf(c.status); c.allowed[errnoMemory]&reads != 0 {
		changedBy("errno is set", b.Or(errno.Poison, b.Not(b.IsZero(errno.Term))), errno.Poison, errno.Term)
	}
	if c.allowed[inaccessibleMemory]&reads != 0 {
		for i, raised := range c.status.promised {
			changedBy("the "+exceptionNames[i]+" exception", c.orFalse(raised))
		}
	}
	for _, o := range c.objects {
		if o.escapes {
			known := c.among(c.escaped, o.id)
			c.eachPointer(func(_ int, p Lane) { known = b.Or(known, c.sameObject(p.Object, o.id)) })
			changedBy("the end of a lifetime", b.And(known, c.isDead(c.state, o.id)), o.id)
		}
	}
	return version
}

// mustKeep reports whether it is a mere promise that the callee makes no such access: to a location,
// or through an argument unless that is negative. Of a pure callee, the source's declaration is a fact.
func (c *unknownCall) mustKeep(l location, argument int, mode accessMode) bool {
	allowed := effectsOf(c.certain.Attrs)[l]
	if argument >= 0 && argument < len(c.certain.Params) {
		allowed &= allowedThrough(c.certain.Params[argument].Attrs)
	}
	return !c.isPure() || mode&allowed&reads != 0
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
