package calls

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A quiet callee writes only through its arguments, and always returns. Nobody can see that it was
// called but by what it wrote, which is a function of what it can see.

func isQuiet(attrs ir.Attrs) bool {
	effects := attr.EffectsOf(attrs)
	for l, mode := range effects {
		if (mode&attr.Writes != 0) != (attr.Location(l) == attr.ArgumentMemory) {
			return false
		}
	}
	return attr.Promises(attrs, "nounwind") && attr.Promises(attrs, "willreturn") && !attrs.Has("convergent")
}

// isUnread reports whether nothing reads what a call writes through its pointers. If it is quiet,
// that makes it no event in any scenario.
func isUnread(f *ir.Function, in *ir.Instr) bool {
	uses := scan.NewUses(nil)
	return in.Type.Kind == ir.VoidType && !slices.ContainsFunc(in.Args, func(x *ir.Value) bool {
		return scan.HoldsPointer(x.Type) && !uses.OnlyWrittenBeside(f, x, in)
	})
}

// QuietCalls lists the unknown callees of a function in written order, or is nil if none is quiet.
func QuietCalls(f *ir.Function) []string {
	var names []string
	quiet := false
	for _, g := range scan.Reached(f) {
		for in := range g.Instructions() {
			if in.Call == nil || scan.IsIntrinsic(scan.CalleeName(in)) || libm.MathFunction(in) != "" {
				continue
			}
			attrs := in.Call.Attrs
			if callee := in.Call.Callee.Func; callee != nil && scan.IsInlined(callee) {
				continue
			} else if callee != nil {
				attrs = slices.Concat(attrs, callee.Attrs)
			}
			if !isQuiet(attrs) || !isUnread(g, in) {
				names, quiet = append(names, scan.CalleeName(in)), quiet || isQuiet(attrs)
			}
		}
	}
	if !quiet {
		return nil
	}
	return names
}

// isEvent reports whether others can see that the call is made.
func (c *unknownCall) isEvent() bool { return !c.isPure() && !c.quiet }

// ignoresItsPointer reports whether the callee acts alike on any object: it reads nothing, and can
// neither learn the address of its one pointer nor compare it with another.
func (c *unknownCall) ignoresItsPointer() bool {
	pointers, hidden := 0, true
	c.eachPointer(func(i int, _ val.Lane) {
		allowed, _ := attr.Capturing(c.params[i])
		pointers, hidden = pointers+1, hidden && allowed == "none"
	})
	return pointers == 1 && hidden && !c.isPure() && !c.readsMemory()
}

// readsMemory reports whether the attributes let the callee read anything.
func (c *unknownCall) readsMemory() bool {
	reads := c.readsBeyondArguments()
	c.eachPointer(func(i int, _ val.Lane) { reads = reads || c.mayAccessThrough(i, attr.Reads) })
	return reads
}

func (c *unknownCall) readsBeyondArguments() bool {
	return slices.ContainsFunc(c.allowed[attr.ArgumentMemory+1:], func(m attr.AccessMode) bool { return m&attr.Reads != 0 })
}

// mayRead holds where the callee's attributes let it read an object, if it reads only through its arguments.
func (c *unknownCall) mayRead(object *smt.Term) *smt.Term {
	reads := c.B.False
	c.eachPointer(func(i int, p val.Lane) {
		reads = c.B.Or(reads, c.B.And(c.B.Truth(c.mayAccessThrough(i, attr.Reads)), c.SameObject(p.Object, object)))
	})
	return reads
}

func (c *unknownCall) writeQuietly() {
	count := 0
	c.eachPointer(func(i int, p val.Lane) {
		if count++; !c.mayAccessThrough(i, attr.Writes) {
			return
		}
		name := fmt.Sprint(c.prefix, "pointer ", count)
		mayFree := c.B.Or(c.B.Truth(!c.attrs.Has("nofree") && !c.params[i].Has("nofree")), c.letsOthersFree())
		frees := c.B.And(mayFree, c.does(memory.Frees), c.does(name+" is freed"))
		c.WriteQuietly(memory.QuietWrite{
			Callee: c.callee, Name: name, Inputs: c.inputs, Operand: c.In.Args[i], Pointer: p, Writes: c.accessesThrough(i, attr.Writes), Frees: frees,
			MaySynchronize: !c.attrs.Has("nosync"),
		})
	})
}
