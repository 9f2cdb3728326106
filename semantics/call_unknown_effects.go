package semantics

import (
	"fmt"

	"fpverify/smt"
)

// This file says what an unknown function may do to memory, and holds it to its attributes.

// accesses holds where the callee reads or writes a location that no argument leads to.
func (c *unknownCall) accesses(l location, mode accessMode) *smt.Term {
	return c.B.And(c.B.Truth(c.allowed[l]&mode != 0), c.does(fmt.Sprint(mode, " ", l)))
}

// accessesThrough holds where the callee reads or writes through an argument.
func (c *unknownCall) accessesThrough(i int, mode accessMode) *smt.Term {
	allowed := c.allowed[argumentMemory] & allowedThrough(c.params[i])
	return c.B.And(c.B.Truth(allowed&mode != 0), c.does(fmt.Sprint(mode, " through argument ", i+1)))
}

// eachPointer calls visit for each pointer among the arguments.
func (c *unknownCall) eachPointer(visit func(i int, p Lane)) {
	for i, arg := range c.args {
		for _, x := range arg {
			if x.Object != nil {
				visit(i, x)
			}
		}
	}
}

// reach returns the condition that the callee reads, or writes, an object.
func (c *unknownCall) reach(mode accessMode) func(*smt.Term) *smt.Term {
	r, b, elsewhere, escaped := c.Run, c.B, c.accesses(otherMemory, mode), c.escaped
	var passed []escape
	c.eachPointer(func(i int, p Lane) {
		passed = append(passed, escape{p.Object, b.And(b.Not(p.Poison), c.accessesThrough(i, mode))})
	})
	return func(id *smt.Term) *smt.Term {
		known := r.byObject(id, func(o *object) *smt.Term {
			if o.escapes {
				return r.among(escaped, o.id)
			}
			return b.Truth(o.kind == globalObject)
		}, b.True)
		return b.Or(b.And(elsewhere, known), r.among(passed, id))
	}
}

// sees returns the condition that an object's contents matter at the call: the callee reads it, or
// unwinds, which hands it to the caller.
func (c *unknownCall) sees() func(*smt.Term) *smt.Term {
	r, read, leaves := c.Run, c.reach(reads), c.B.False
	if !promises(c.attrs, "nounwind") {
		leaves = c.B.And(c.does(stops), c.does(unwinds))
	}
	return func(id *smt.Term) *smt.Term { return r.B.Or(read(id), r.B.And(leaves, r.outlives(id))) }
}

func (c *unknownCall) changeMemory() {
	written, position, callee := c.reach(writes), c.position, c.callee
	c.change(memory{rewrite: func(r *reading, at place) (*smt.Term, Lane) {
		b := r.B
		hit := b.And(written(at.object), b.Not(r.isReadOnly(at.object)))
		if hit == b.False {
			return hit, Lane{}
		}
		hit = b.And(hit, b.Not(r.isInvariant(at)), r.unknown("written by a call", smt.Bool, position, at.object, at.offset))
		cell, w := r.unknownCell("what a call writes", r.unknownReach(), at, position), r.World
		r.showMemory(cell, func(e *smt.Evaluation) string {
			if !e.Holds(hit) {
				return ""
			}
			return fmt.Sprintf("memory at %s after %s", w.spellPlace(e, at.object, at.offset), callName(e, callee, position))
		})
		return hit, cell
	}})
}

// changeStatus lets the callee overwrite errno and, in strictfp code, the floating-point environment.
func (c *unknownCall) changeStatus() {
	b, environment := c.B, c.B.And(c.reached, c.accesses(inaccessibleMemory, writes))
	c.status = c.forgetStatus(b.And(c.reached, c.accesses(errnoMemory, writes)), environment)
	if c.attrs.Has("strictfp") || c.fn.Attrs.Has("strictfp") {
		mode := c.anyRoundingMode(c.unknown("rounding mode after a call", smt.BitVec(roundingModeBits), c.position))
		c.status.roundingMode = b.Ite(environment, mode, c.currentRoundingMode())
	}
}

// forgetStatus returns the status with errno and the exceptions cleared where the conditions hold.
func (r *Run) forgetStatus(errno, raised *smt.Term) status {
	st := r.status
	if st.errno.Term != nil {
		st.errno = r.choose(errno, r.errnoOf(status{}), st.errno)
	}
	st.promised, st.possible = exceptions{}, exceptions{}
	r.raise(&st.promised, r.status.promised, r.B.Not(raised))
	r.raise(&st.possible, r.status.possible, r.B.Not(raised))
	return st
}

// unknownReach returns the bits of the object of a pointer that unknown code makes.
func (w *World) unknownReach() int {
	if w.sharesObjects {
		return sharedBits
	}
	return callerBits
}

// keepPromises holds the callee to the attributes of the call, and of the functions under way.
func (c *unknownCall) keepPromises() {
	b := c.B
	broken := func(cond *smt.Term, what string) {
		c.breakPromise(cond, fmt.Sprintf("%s %s, against its attributes", c.callee, what))
	}
	for _, mode := range []accessMode{reads, writes} {
		for l := otherMemory; l <= errnoMemory; l++ {
			if c.allowed[l]&mode == 0 && c.mustKeep(l, -1, mode) {
				broken(c.does(fmt.Sprint(mode, " ", l)), fmt.Sprint(mode, " ", l))
			}
			c.touches(l, mode, func() *smt.Term { return c.accesses(l, mode) })
		}
		c.eachPointer(func(i int, p Lane) {
			if what := fmt.Sprint(mode, " through argument ", i+1); c.accessesThrough(i, mode) == b.False && c.mustKeep(argumentMemory, i, mode) {
				broken(c.does(what), what)
			}
			c.keepAccessPromises(access{operand: c.in.Args[i], pointer: p, mode: mode, when: c.accessesThrough(i, mode)})
		})
	}
	c.keepOffTheStack()
	c.eachPointer(c.passPointer)
	for _, p := range []struct{ attribute, behaviour string }{
		{"nofree", frees}, {"nosync", "synchronizes"}, {"nocallback", "calls back"}, {"norecurse", "calls back"},
	} {
		happens := c.does(p.behaviour)
		if c.certain.Attrs.Has(p.attribute) || p.attribute == "norecurse" && c.certain.Attrs.Has("nocallback") ||
			c.isPure() && p.behaviour != "calls back" && !c.attrs.Has("convergent") {
			continue
		}
		if c.attrs.Has(p.attribute) {
			broken(happens, p.behaviour)
		}
		c.breaks(p.attribute, happens)
	}
	if !c.isPure() && (c.allowed[argumentMemory]|c.allowed[otherMemory])&writes == 0 {
		broken(c.does(frees), frees)
	}
}

// keepOffTheStack holds the callee to the promise of a tail call.
func (c *unknownCall) keepOffTheStack() {
	b := c.B
	for _, o := range c.barredByTailCalls() {
		if !o.escapes {
			continue
		}
		used := b.And(b.Or(c.reach(reads)(o.id), c.reach(writes)(o.id)), c.does("uses a local"))
		c.breakPromise(used, "a tail call accesses a local of its caller")
		// LLVM knows of more ways in which a pointer does not escape.
		c.doubt(b.And(c.reached, used, c.among(c.escaped, o.id)), "whether a tail call can reach "+o.name)
	}
}

func (c *unknownCall) passPointer(i int, p Lane) {
	b, what := c.B, fmt.Sprint("captures argument ", i+1)
	captured := c.does(what)
	if i < len(c.certain.Params) {
		if allowed, limited := capturing(c.certain.Params[i].Attrs); limited && allowed == "none" {
			captured = b.False
		}
	}
	if allowed, limited := capturing(c.params[i]); limited && allowed == "none" {
		c.breakPromise(captured, fmt.Sprintf("%s %s, against its attributes", c.callee, what))
		captured = b.False
	} else if limited {
		c.breakPromise(c.unmodelled(c.prefix+"captures("+allowed+")", c.inputs...), "attribute captures is not kept")
	}
	c.captureWhere(captured, c.in.Args[i], p, byCall)
	c.escape(p, captured)
	for _, a := range c.params[i] {
		switch a.Name {
		case "noalias", "initializes", "nofree", "writable", "dead_on_return", "dead_on_unwind", "sret", "byref":
			name := fmt.Sprintf("%sattribute %s on argument %d of %s", c.prefix, a, i+1, c.callee)
			c.breakPromise(c.unmodelled(name, c.inputs...), "attribute "+a.Name+" is not kept")
		}
	}
}
