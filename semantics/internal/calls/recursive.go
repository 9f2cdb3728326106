package calls

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
)

// callItself takes the two functions to agree on the calls to themselves, by induction on the depth. That
// holds only for the inputs that the proof covers, and for the results that an unknown function may give.
func (c *unknownCall) callItself() {
	c.callee = "the function itself"
	c.Doubt(c.Reached, "a recursive call")
	c.Breaks("norecurse", c.B.True)
	if attr.EffectsOf(c.attrs).WritesNothing() || isQuiet(c.attrs) {
		// It may choose anew each time.
		c.MustNotRepeat("one more call of the function itself")
	}
	if c.Side == core.Source {
		return
	}
	if scan.Reaches(c.Function, mayMakeUndef) {
		c.Provided("no undef passes into or out of a recursive call")
	}
	if c.NoPoisonInputs && (c.mayPassPoison() || scan.Reaches(c.Function, mayWrite)) {
		c.Provided("no poison passes into a recursive call, or through its memory")
	}
}

func (c *unknownCall) mayPassPoison() bool {
	for i, arg := range c.Args {
		if c.AnyPoison(arg) != c.B.False && !c.params[i].Has("noundef") {
			return true
		}
	}
	return false
}

func mayWrite(in *ir.Instr) bool {
	return in.Op == "store" || in.Op == "atomicrmw" || in.Op == "cmpxchg" || scan.IsIntrinsic(scan.CalleeName(in)) && scan.HasPointerArgument(in)
}

// mayMakeUndef reports whether an instruction names undef, makes an object, or may store padding.
func mayMakeUndef(in *ir.Instr) bool {
	var holdsUndef func(v *ir.Value) bool
	seen := map[*ir.Global]bool{}
	holdsUndef = func(v *ir.Value) bool {
		if g := v.Global; g != nil && scan.IsTable(g) && !seen[g] {
			seen[g] = true
			return holdsUndef(g.Init)
		}
		return v.Kind == ir.Undef || slices.ContainsFunc(v.Elems, holdsUndef) || v.Kind == ir.Expr && slices.ContainsFunc(v.Def.Args, holdsUndef)
	}
	return in.Op == "alloca" || scan.CalleeName(in) == "malloc" || slices.ContainsFunc(in.Args, holdsUndef) ||
		in.Op == "store" && (in.Args[0].Type.Kind == ir.StructType || in.Args[0].Type.Kind == ir.ArrayType)
}
