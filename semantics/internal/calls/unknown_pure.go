package calls

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A call that writes nothing is no event, so it may be dropped, merged or moved.

func (c *unknownCall) isPure() bool { return c.allowed.WritesNothing() }

// lacking lists the unknown functions with the effects that they lack, as the source calls them.
type lacking []string

// noteCall doubts a pair in which a function lacks an effect only as the source calls it.
func noteCall(s *memory.Site, callee, effect string, lacks bool) {
	seen := core.Part[lacking](&s.WorldParts)
	if s.Side == core.Source && lacks {
		*seen = append(*seen, callee+effect)
	} else if s.Side == core.Target && !lacks && slices.Contains(*seen, callee+effect) {
		s.Doubt(s.Reached, "a call to "+callee+" that loses its attributes")
	}
}

// startPure makes the call's behaviour a function of what it can see.
func (c *unknownCall) startPure(kind string, args []val.Value) {
	b := c.B
	c.prefix = fmt.Sprint(kind, c.readsMemory(), c.ignoresItsPointer(), " ")
	for _, x := range slices.Concat(args...) {
		if x.Object != nil && c.ignoresItsPointer() {
			c.inputs = append(c.inputs, x.Poison, c.Same(x, c.NullPointer(x.Type)))
			continue
		}
		c.inputs = append(c.inputs, x.Poison)
		if c.Side == core.Source {
			c.Doubt(b.And(c.Reached, x.Poison), "poison passed to "+c.callee)
		}
		parts := []*smt.Term{x.Term, x.Object}
		if x.IsFloat() && !val.IsWide(x.Type) {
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
	switch {
	case c.readsBeyondArguments():
		version := c.withStatus(c.Version(nil))
		later := smt.Function{Name: "the memory that a call reads after other calls", Result: version.Sort, Marks: core.Input | core.Approximate}
		c.inputs = append(c.inputs, b.Ite(b.IsZero(c.Position), version, c.Apply(later, c.Position, version)))
	case c.readsMemory():
		c.inputs = append(c.inputs, c.withStatus(c.Version(c.mayRead)))
	}
	if old := c.Source.Module.Function(scan.CalleeName(c.In)); old != nil && !old.IsDefinition() && !c.opaque {
		c.certain = old
	}
}

func (c *unknownCall) mayBeUndefined() {
	if !c.certain.Attrs.Has("speculatable") {
		c.Fault(c.does("is undefined"), fault.UndefinedCall, c.callee)
	}
}

// modeIfRead returns what a strictfp callee learns of a changed rounding mode. Its attributes may be
// meant for the default environment only.
func (c *unknownCall) modeIfRead() val.Value {
	b, mode := c.B, c.CurrentRoundingMode()
	read := c.Apply(smt.Function{Name: "whether a strictfp call reads the rounding mode", Result: mode.Sort, Marks: core.Input | core.Approximate}, mode)
	return val.Value{c.Integer(b.Ite(b.Eq(mode, c.EntryRounding), c.EntryRounding, read))}
}

// withStatus adds to a version of memory what else the callee may read: errno, the exceptions, and
// which of the locals that it knows have died.
func (c *unknownCall) withStatus(version *smt.Term) *smt.Term {
	b := c.B
	changedBy := func(what string, changed *smt.Term, args ...*smt.Term) {
		if changed != b.False {
			f := smt.Function{Name: "what a call reads after " + what, Result: version.Sort, Marks: core.Input | core.Approximate}
			version = b.Ite(changed, c.Apply(f, append(args, version)...), version)
		}
	}
	if errno := c.ErrnoOf(c.Status); c.allowed[attr.ErrnoMemory]&attr.Reads != 0 {
		changedBy("errno is set", b.Or(errno.Poison, b.Not(b.IsZero(errno.Term))), errno.Poison, errno.Term)
	} else {
		c.eachPointer(func(i int, p val.Lane) {
			if c.mayAccessThrough(i, attr.Reads) {
				changedBy("errno is set", c.ReachesErrno(p), errno.Poison, errno.Term)
			}
		})
	}
	if c.allowed[attr.InaccessibleMemory]&attr.Reads != 0 {
		for i, raised := range c.Status.Promised {
			changedBy("the "+core.ExceptionNames[i]+" exception", b.Or(c.OrFalse(raised), c.OrFalse(c.Status.Possible[i])), c.OrFalse(raised))
		}
	}
	for _, o := range c.All {
		if o.Escapes {
			known := c.Among(c.Escaped, o.ID)
			c.eachPointer(func(_ int, p val.Lane) { known = b.Or(known, c.SameObject(p.Object, o.ID)) })
			changedBy("the end of a lifetime", b.And(known, c.IsDead(c.State, o.ID)), o.ID)
		}
	}
	return version
}

// mustKeep reports whether it is a mere promise that the callee makes no such access: to a location,
// or through an argument unless that is negative. Of a pure callee, the source's declaration is a fact.
func (c *unknownCall) mustKeep(l attr.Location, argument int, mode attr.AccessMode) bool {
	allowed := attr.EffectsOf(c.certain.Attrs)[l]
	if argument >= 0 && argument < len(c.certain.Params) {
		allowed &= attr.AllowedThrough(c.certain.Params[argument].Attrs)
	}
	return !c.isPure() || mode&allowed != 0
}
