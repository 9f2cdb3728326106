package calls

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// threads returns what stands for the threads that make a convergent call together, or nil if the
// call is not one. They depend on every branch on the way, so the call must keep its condition.
func (c *unknownCall) threads() val.Value {
	attrs := c.attrs
	if callee := c.In.Call.Callee.Func; callee != nil && !c.opaque {
		attrs = callee.Attrs
	}
	if c.Side == core.Target && c.attrs.Has("convergent") && !attrs.Has("convergent") && c.Source.Attrs.Has("convergent") && !c.Function.Attrs.Has("convergent") {
		c.Distrust(c.Reached, "a call that is convergent though its callee is not")
	}
	// An intrinsic that is declared bare has the attributes of LLVM's table, which may say so.
	isBare := c.opaque && c.In.Call.Callee.Func != nil && len(c.certain.Attrs) == 0
	if !attrs.Has("convergent") && !isBare && !c.attrs.Has("noduplicate") {
		return nil
	}
	if lost := c.NoLongerConvergent(); lost != nil && attrs.Has("convergent") {
		c.Fault(c.B.True, fault.Trespass, "@"+lost.Name, "makes a convergent call")
	} else if lost != nil && isBare {
		c.Distrust(c.Reached, "whether "+c.callee+" is convergent")
	}
	unchosen := c.Unchosen(c.B.False)
	path := fmt.Sprint(unchosen.Of(c.Reached).ID)
	// The result may depend on what the other threads pass, so only the very same argument is sure to give it again.
	if attrs.Has("convergent") && attr.EffectsOf(c.attrs).WritesNothing() {
		for _, x := range slices.Concat(c.Args...) {
			path += fmt.Sprint(" ", unchosen.Of(x.Term).ID)
		}
	}
	for f := c.Frame; f != nil; f = f.Caller {
		path += placeInLoops(f.Fn, f.Current.In)
	}
	threads := smt.Function{Name: "the threads that make a convergent call", Result: smt.BitVec(32), Marks: core.Input | core.Approximate}
	return val.Value{c.Integer(c.Apply(threads, c.TextNumber(path)))}
}

// placeInLoops spells the whole graph of a function that has loops, and where an instruction lies
// in it. A proof about loops starts in their middle, where the condition so far is not known.
func placeInLoops(f *ir.Function, in *ir.Instr) string {
	order, text, loops := f.ReversePostorder(), "", false
	for i, block := range order {
		text += fmt.Sprint(";", slices.Contains(block.Instrs, in))
		for _, next := range block.Succs() {
			j := slices.Index(order, next)
			text, loops = fmt.Sprint(text, " ", j), loops || j <= i
		}
	}
	if !loops {
		return ""
	}
	return text
}
