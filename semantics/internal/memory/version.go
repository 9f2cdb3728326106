package memory

import (
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Version returns a term that two memories share only if unknown code sees the same in them.
func (r *Run) Version(m *Memory) *smt.Term {
	b := r.B
	if m == nil || m.forgets {
		return b.Int(0, val.OffsetBits)
	}
	if m.version != nil {
		return m.version
	}
	before := r.Version(m.before)
	after := func(what string, args ...*smt.Term) *smt.Term {
		f := smt.Function{Name: "the memory that a call reads after " + what, Result: before.Sort, Marks: core.Input | core.Approximate}
		return r.Apply(f, append(args, before)...)
	}
	seen := b.False
	if m.name != "" {
		seen = b.And(m.when, r.ByObject(m.at.Object, func(o *Object) *smt.Term { return b.Truth(o.Escapes || o.Kind == GlobalObject) }, b.True))
	}
	switch {
	case m.stored != nil:
		x := r.bytesOf(*m.stored)
		m.version = b.Ite(seen, after("a store of "+m.stored.Type.String(), m.at.Object, m.at.Offset, x.Term, x.Poison), before)
	case m.Rewrite == nil:
		m.version = b.Ite(m.when, r.Version(m.other), before)
	case seen == b.False:
		m.version = before // the position tells what unknown functions wrote
	default:
		unsupported.Raise("a call that only reads memory, after a copy, fill or lifetime marker")
	}
	return m.version
}
