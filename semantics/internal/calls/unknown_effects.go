package calls

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file says what an unknown function may do to memory, and holds it to its attributes.

// accesses holds where the callee reads or writes a location that no argument leads to.
func (c *unknownCall) accesses(l attr.Location, mode attr.AccessMode) *smt.Term {
	return c.B.And(c.B.Truth(c.allowed[l]&mode != 0), c.does(fmt.Sprint(mode, " ", l)))
}

// accessesThrough holds where the callee reads or writes through an argument.
func (c *unknownCall) accessesThrough(i int, mode attr.AccessMode) *smt.Term {
	return c.B.And(c.B.Truth(c.mayAccessThrough(i, mode)), c.does(fmt.Sprint(mode, " through argument ", i+1)))
}

func (c *unknownCall) mayAccessThrough(i int, mode attr.AccessMode) bool {
	return c.allowed[attr.ArgumentMemory]&attr.AllowedThrough(c.params[i])&mode != 0
}

// eachPointer calls visit for each pointer among the arguments.
func (c *unknownCall) eachPointer(visit func(i int, p val.Lane)) {
	for i, arg := range c.Args {
		for _, x := range arg {
			if x.Object != nil {
				visit(i, x)
			}
		}
	}
}

// reach returns the condition that the callee reads, or writes, an object.
func (c *unknownCall) reach(mode attr.AccessMode) func(*smt.Term) *smt.Term {
	r, b, elsewhere, known := c.Run, c.B, c.accesses(attr.OtherMemory, mode), c.KnownToOthers()
	var passed []memory.Escape
	c.eachPointer(func(i int, p val.Lane) {
		passed = append(passed, memory.Escape{Object: p.Object, When: b.And(b.Not(p.Poison), c.accessesThrough(i, mode))})
	})
	errno := b.And(b.Truth(c.allowed[attr.OtherMemory]&mode == 0), c.accesses(attr.ErrnoMemory, mode))
	return func(id *smt.Term) *smt.Term {
		reached := b.Or(b.And(elsewhere, known(id)), r.Among(passed, id))
		if errno == b.False {
			return reached
		}
		p := c.NullPointer(ir.PointerOf(0))
		p.Object = id
		return b.Or(reached, b.And(errno, c.MayBeErrno(p)))
	}
}

// mayWrite is reach for all that the attributes allow.
func (c *unknownCall) mayWrite() func(*smt.Term) *smt.Term {
	r, b, elsewhere, known := c.Run, c.B, c.B.Truth(c.allowed[attr.OtherMemory]&attr.Writes != 0), c.KnownToOthers()
	var passed []memory.Escape
	c.eachPointer(func(i int, p val.Lane) {
		passed = append(passed, memory.Escape{Object: p.Object, When: b.Truth(c.mayAccessThrough(i, attr.Writes))})
	})
	return func(id *smt.Term) *smt.Term { return b.Or(b.And(elsewhere, known(id)), r.Among(passed, id)) }
}

// sees returns the condition that an object's contents matter at the call: the callee reads it, or
// unwinds, which hands it to the caller.
func (c *unknownCall) sees() func(*smt.Term) *smt.Term {
	r, read, leaves, known := c.Run, c.reach(attr.Reads), c.leaves(), c.KnownToOthers()
	var passed []memory.Escape
	c.eachPointer(func(_ int, p val.Lane) { passed = append(passed, memory.Escape{Object: p.Object, When: r.B.True}) })
	return func(id *smt.Term) *smt.Term {
		// The caller cannot find a new object of which nobody has heard.
		found := r.B.Or(r.B.Not(r.IsOnHeap(id)), known(id), r.Among(passed, id))
		return r.B.Or(read(id), r.B.And(leaves, r.Outlives(id), found))
	}
}

// leaves holds where the callee unwinds, if only its event shows that.
func (c *unknownCall) leaves() *smt.Term {
	if attr.Promises(c.attrs, "nounwind") || handlesExceptions(c.World) {
		return c.B.False
	}
	return c.B.And(c.does(stops), c.does(unwinds))
}

// changeStatus lets the callee overwrite errno and, in strictfp code, the floating-point environment.
func (c *unknownCall) changeStatus() {
	b, environment := c.B, c.B.And(c.Reached, c.accesses(attr.InaccessibleMemory, attr.Writes))
	c.Status = c.ForgetStatus(b.And(c.Reached, c.accesses(attr.ErrnoMemory, attr.Writes)), environment)
	if c.attrs.Has("strictfp") || c.Fn.Attrs.Has("strictfp") {
		c.ChangeRoundingMode(environment, c.Position)
	}
}

// keepPromises holds the callee to the attributes of the call, and of the functions under way.
func (c *unknownCall) keepPromises() {
	b := c.B
	broken := func(cond *smt.Term, what string) {
		c.Fault(cond, fault.Trespass, c.callee, what)
	}
	for _, mode := range []attr.AccessMode{attr.Reads, attr.Writes} {
		for l := attr.OtherMemory; l <= attr.ErrnoMemory; l++ {
			if c.allowed[l]&mode == 0 && c.mustKeep(l, -1, mode) {
				broken(c.does(fmt.Sprint(mode, " ", l)), fmt.Sprint(mode, " ", l))
			}
			c.TouchesFor(l, mode, func(f *core.Frame) *smt.Term { return b.And(c.accesses(l, mode), c.countsFor(f, l, mode)) })
		}
		c.eachPointer(func(i int, p val.Lane) {
			if what := fmt.Sprint(mode, " through argument ", i+1); c.accessesThrough(i, mode) == b.False && c.mustKeep(attr.ArgumentMemory, i, mode) {
				broken(c.does(what), what)
			}
			if c.isEvent() && c.allowed[attr.ErrnoMemory]&mode == 0 && c.mayAccessThrough(i, mode) {
				c.HandOverErrno(b.And(c.accessesThrough(i, mode), c.ReachesErrno(p)))
			}
			if c.Side == core.Source {
				// The target may pass any pointer in the place of poison.
				c.Fault(b.And(p.Poison, c.accessesThrough(i, mode)), fault.Trespass, c.callee, fmt.Sprint(mode, " through poison"))
			}
			c.KeepAccessPromises(memory.Access{Operand: c.In.Args[i], Pointer: p, Mode: mode, When: c.accessesThrough(i, mode)})
		})
	}
	c.keepOffTheStack()
	beyondLocals := c.writesBeyondLocals()
	c.eachPointer(c.passPointer)
	for _, mode := range []attr.AccessMode{attr.Reads, attr.Writes} {
		c.KeepPromisesOfLeaks(mode, c.accesses(attr.OtherMemory, mode))
		c.DoubtEscapesIntoLocals(c.accesses(attr.OtherMemory, mode))
	}
	if !c.isPure() || c.attrs.Has("convergent") {
		// A nofree function may free what it has allocated.
		frees := c.mayBreak("nofree", memory.Frees, b.Not(c.letsOthersFree()))
		for f := c.Frame; f != nil; f = f.Caller {
			if f.Attrs.Has("nofree") {
				c.Fault(b.And(frees, beyondLocals, c.perhaps(f, "frees memory that is older than its caller")), fault.IsNot, "@"+f.Fn.Name, "nofree")
			}
		}
		c.Breaks("nosync", b.And(c.mayBreak("nosync", synchronizes, b.True), beyondLocals))
	}
	// A callee may come back to another function, or recurse without coming back.
	callsBack, recurses := c.mayBreak("nocallback", "calls back", b.True), c.mayBreak("norecurse", "recurses", b.True)
	c.Breaks("nocallback", b.And(callsBack, c.Unmodelled("whether nocallback binds a definition")))
	for f := c.Frame; f != nil; f = f.Caller {
		if f.Attrs.Has("norecurse") {
			c.Fault(b.And(callsBack, recurses, b.Or(c.does("calls its caller"), c.MayBeReentered(f))), fault.IsNot, "@"+f.Fn.Name, "norecurse")
		}
	}
	if !c.isPure() && (c.allowed[attr.ArgumentMemory]|c.allowed[attr.OtherMemory])&attr.Writes == 0 {
		broken(c.does(memory.Frees), memory.Frees)
	}
}

// countsFor holds where an access of the callee is one to that location for a frame too. It may be to the
// frame's locals, allocations or arguments, or read what the frame has written.
func (c *unknownCall) countsFor(f *core.Frame, l attr.Location, mode attr.AccessMode) *smt.Term {
	if f == nil {
		return c.B.True
	}
	mayBeOwn := l == attr.OtherMemory && (c.SharesObjects || (f.Effects[attr.ArgumentMemory]|f.Effects[attr.InaccessibleMemory])&mode != 0)
	if !mayBeOwn && f.Effects[l] != attr.Writes {
		return c.B.True
	}
	return c.perhaps(f, fmt.Sprint(mode, " ", l, " that counts for its caller"))
}

// perhaps is memory.MayBreak for what the callee does to a promise of one frame.
func (c *unknownCall) perhaps(f *core.Frame, what string) *smt.Term {
	return c.B.Or(c.does(what), c.MayCountFor(f, "whether "+c.callee+" "+what+core.Detail+c.prefix, c.inputs...))
}

// letsOthersFree holds where what dies at the call is freed by another thread, which nofree allows.
func (c *unknownCall) letsOthersFree() *smt.Term {
	canTell := c.allowed[attr.OtherMemory]&attr.Writes != 0
	c.eachPointer(func(i int, _ val.Lane) {
		allowed, _ := attr.Capturing(c.params[i])
		canTell = canTell || c.mayAccessThrough(i, attr.Writes) && allowed != "none"
	})
	if !canTell || c.attrs.Has("nosync") {
		return c.B.False
	}
	return c.B.And(c.does(synchronizes), c.does("has another thread free memory"))
}

// mayBreak returns where the callee does what an attribute rules out, as far as counts holds. It holds the
// callee to that if it has it.
func (c *unknownCall) mayBreak(attribute, behaviour string, counts *smt.Term) *smt.Term {
	if c.certain.Attrs.Has(attribute) {
		return c.B.False
	}
	breaks := c.B.And(c.does(behaviour), counts)
	if c.attrs.Has(attribute) {
		c.Fault(breaks, fault.Trespass, c.callee, behaviour)
	}
	return breaks
}

// writesBeyondLocals holds where the callee may change what outlives the function, or what others know.
// Elsewhere it neither frees such memory nor synchronizes.
func (c *unknownCall) writesBeyondLocals() *smt.Term {
	b := c.B
	beyond := b.Truth(c.attrs.Has("convergent") || (c.allowed[attr.OtherMemory]|c.allowed[attr.InaccessibleMemory])&attr.Writes != 0)
	c.eachPointer(func(i int, p val.Lane) {
		beyond = b.Or(beyond, b.And(b.Truth(c.mayAccessThrough(i, attr.Writes)), b.Or(c.Outlives(p.Object), c.KnownToOthers()(p.Object))))
	})
	return beyond
}

// keepOffTheStack holds the callee to the promise of a tail call.
func (c *unknownCall) keepOffTheStack() {
	b := c.B
	for _, o := range c.BarredByTailCalls() {
		if !o.Escapes {
			continue
		}
		used := b.And(b.Or(c.reach(attr.Reads)(o.ID), c.reach(attr.Writes)(o.ID)), c.does("uses a local"))
		c.Fault(used, fault.TailCallAccess)
		// LLVM knows of more ways in which a pointer does not escape.
		c.Doubt(b.And(c.Reached, used, c.Among(c.Escaped, o.ID)), "whether a tail call can reach "+o.Name)
	}
}

func (c *unknownCall) passPointer(i int, p val.Lane) {
	b, what := c.B, fmt.Sprint("captures argument ", i+1)
	captured := c.does(what)
	if i < len(c.certain.Params) {
		if allowed, _ := attr.Capturing(c.certain.Params[i].Attrs); allowed == "none" {
			captured = b.False
		}
	}
	if allowed, limited := attr.Capturing(c.params[i]); allowed == "none" {
		c.Fault(captured, fault.Trespass, c.callee, what)
		captured = b.False
		if !c.quiet || !c.ignoresItsPointer() {
			c.doubtStandIn(i, p)
		}
	} else if limited {
		c.Fault(c.Unmodelled(fmt.Sprint(c.prefix, "captures(", allowed, ") on argument ", i+1), c.inputs...), fault.BrokenAttribute, "captures")
	}
	if c.isPure() && c.In.Type.Kind == ir.VoidType && attr.Promises(c.attrs, "nounwind") && attr.Promises(c.attrs, "willreturn") {
		captured = b.False // it has no way to tell anyone
	}
	c.CaptureWhere(captured, c.In.Args[i], p, memory.ByCall)
	c.Escape(p, captured)
	for _, a := range c.params[i] {
		if a.Name == "nofree" || isAboutTheWholeCall(a) {
			name := fmt.Sprintf("%sattribute %s on argument %d of %s", c.prefix, a, i+1, c.callee)
			c.Fault(c.Unmodelled(name, c.inputs...), fault.BrokenAttribute, a.Name)
		}
	}
}

// A loan is an object that the source passes to a callee that does not capture it.
type loan struct {
	callee   string
	argument int
	position *smt.Term
	memory.Escape
}

// doubtStandIn doubts a call at which the target lends another object than the source's local. The
// callee cannot learn its address, so any with the same contents may do.
func (c *unknownCall) doubtStandIn(i int, p val.Lane) {
	b, loans := c.B, core.Part[[]loan](&c.WorldParts)
	if c.Side == core.Source {
		*loans = append(*loans, loan{c.callee, i, c.Position, memory.Escape{Object: p.Object, When: c.Reached}})
		return
	}
	local, same := b.False, b.False
	for _, l := range *loans {
		if l.callee == c.callee && l.argument == i {
			here := b.And(l.When, b.Eq(l.position, c.Position))
			local, same = b.Or(local, b.And(here, b.Not(c.Outlives(l.Object)))), b.Or(same, b.And(here, c.SameObject(l.Object, p.Object)))
		}
	}
	c.Doubt(b.And(c.Reached, local, b.Not(same)), "another object in place of a local that "+c.callee+" does not capture")
}

// isAboutTheWholeCall reports whether an argument's attribute is a promise that only a body can be held to.
func isAboutTheWholeCall(a ir.Attr) bool {
	return slices.Contains([]string{"noalias", "initializes", "writable", "dead_on_return", "dead_on_unwind", "sret", "byref"}, a.Name)
}
