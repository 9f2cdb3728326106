package calls

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Inline assembly, and an intrinsic that is not modelled, are unknown calls with their declared
// attributes. They do have a meaning, which a rewrite may rely on, so what they give is approximate.

func isAssembly(callee *ir.Value) bool { return callee.Kind == ir.Exotic && callee.Name == "asm" }

// beyondAttributes lists the intrinsics that change frames or control in ways that no attribute tells.
var beyondAttributes = []string{"llvm.stackrestore", "llvm.coro.", "llvm.eh.sjlj.", "llvm.eh.return", "llvm.localescape", "llvm.localrecover", "llvm.seh."}

// aboutTheFrame lists those that give another result in a callee than in its caller.
var aboutTheFrame = []string{"llvm.returnaddress", "llvm.addressofreturnaddress", "llvm.frameaddress", "llvm.sponentry", "llvm.eh.dwarf.cfa"}

// startOpaque returns what sets the call apart from others beside its callee and arguments.
func (c *unknownCall) startOpaque() (kind string) {
	c.opaque = true
	callee := c.In.Call.Callee
	if callee.Func == nil {
		c.callee = "inline assembly"
		if keywords, _, _ := strings.Cut(callee.Ref(), `"`); strings.Contains(keywords, "sideeffect") || c.isStrict() {
			c.allowAllEffects()
		}
		return callee.Ref()
	}
	declared := c.declarationOf(callee.Func)
	c.callee, c.certain = "@"+callee.Name, declared
	c.addAttributesOf(declared)
	if c.isStrict() && (scan.HasPointerArgument(c.In) || c.In.Type.Kind == ir.VoidType) {
		// One that loads or stores a status register may be declared to access only its argument.
		c.allowAllEffects()
	}
	if isVolatileOnAMDGPU(c.In) {
		c.allowAllEffects()
	}
	if slices.ContainsFunc(beyondAttributes, func(prefix string) bool { return strings.HasPrefix(callee.Name, prefix) }) {
		c.Approximates(core.Adds|core.Omits, c.Reached, c.callee)
	}
	if c.Caller != nil && slices.ContainsFunc(aboutTheFrame, func(prefix string) bool { return strings.HasPrefix(callee.Name, prefix) }) {
		kind = " in @" + c.Fn.Name
	}
	for _, arg := range c.In.Args {
		if arg.Kind == ir.MetadataOp {
			if arg.Name == "" {
				unsupported.Raise("intrinsic %s with a node of metadata", c.callee)
			}
			kind += " " + arg.Ref()
		}
	}
	return kind
}

// isVolatileOnAMDGPU reports whether an access to a buffer or an image has that bit in its last operand.
func isVolatileOnAMDGPU(in *ir.Instr) bool {
	name := scan.CalleeName(in)
	if !strings.HasPrefix(name, "llvm.amdgcn.") || !strings.Contains(name, "buffer.") && !strings.Contains(name, ".image.") || len(in.Args) == 0 {
		return false
	}
	policy := in.Args[len(in.Args)-1]
	return policy.Kind == ir.Scalar && policy.Bits.Bit(31) != 0
}

func (c *unknownCall) allowAllEffects() {
	c.attrs = slices.DeleteFunc(slices.Clone(c.attrs), func(a ir.Attr) bool { return attr.EffectsOf(ir.Attrs{a}) != attr.EffectsOf(nil) })
}

func (c *unknownCall) isStrict() bool {
	return c.Fn.Attrs.Has("strictfp") || c.In.Call.Attrs.Has("strictfp")
}

// declarationOf returns the one that both sides go by. opt writes out the attributes that a file leaves
// to LLVM's own table, but a target that was written by hand may claim anything.
func (c *unknownCall) declarationOf(intrinsic *ir.Function) *ir.Function {
	in := func(f *ir.Function) *ir.Function {
		if other := f.Module.Function(intrinsic.Name); other != nil && other.Signature().Equal(intrinsic.Signature()) {
			return other
		}
		return intrinsic
	}
	const asDeclared = "@%s has the attributes that the target declares"
	if c.Source.Module.Function(intrinsic.Name) == nil && c.Fn.Module.Function(intrinsic.Name) != nil && len(intrinsic.Attrs) > 0 {
		c.Provided(fmt.Sprintf(asDeclared, intrinsic.Name))
	}
	old, claimed := in(c.Source), in(c.Pair[len(c.Pair)-1])
	if len(claimed.Attrs) > 0 && Declaration(old) != Declaration(claimed) && c.RelyOn(asDeclared, intrinsic.Name) {
		return claimed
	}
	return old
}

// readsRoundingMode reports whether an opaque call may round under strictfp. A target's arithmetic
// is declared to access nothing, which holds only in the default environment.
func (c *unknownCall) readsRoundingMode() bool {
	isFloat := func(v *ir.Value) bool { return v.Type.Scalar().Kind == ir.FloatType }
	return c.opaque && c.isStrict() && (isFloat(&c.In.Value) || slices.ContainsFunc(c.In.Args, isFloat))
}

// mayRaiseExceptions keeps a strictfp call in its place among the events, whatever its attributes say.
func (c *unknownCall) mayRaiseExceptions(kind string, args []val.Value) {
	if c.In.Call.Attrs.Has("strictfp") {
		c.Event("exceptions of "+c.callee+kind, "the call to "+c.callee, args)
		c.Doubt(c.Reached, "the exceptions that "+c.callee+" raises")
		c.Position = c.B.Add(c.Position, c.B.Int(1, memory.PositionBits))
	}
}

// doubtOpaque leaves in a counterexample only a call that accesses nothing and is not undefined.
func (c *unknownCall) doubtOpaque(reached *smt.Term, earlierFaults int) {
	if c.allowed != (attr.Effects{}) || scan.HasPointerArgument(c.In) || c.In.Type.Scalar().Kind == ir.PointerType {
		c.Doubt(reached, c.callee)
	}
	for _, f := range c.Faults[earlierFaults:] {
		c.Doubt(f.When, c.callee)
	}
}

func (c *unknownCall) opaqueResult(lane, part int, sort smt.Sort) *smt.Term {
	name := fmt.Sprint(c.callee, core.Detail, c.prefix, c.In.Type, lane, part)
	return c.Apply(smt.Function{Name: name, Result: sort, Marks: core.Input | core.Approximate}, c.inputs...)
}
