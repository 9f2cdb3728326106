package calls

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/smt"
)

// The threads that come to a convergent call by one path make it together, and each may get what the others
// pass. So two calls are alike only if they are in every thread, whether or not that one uses the result.

// ofThreads lists the families of intrinsics in which some are convergent.
var ofThreads = []string{"llvm.amdgcn.", "llvm.r600.", "llvm.nvvm.", "llvm.spv.", "llvm.dx.", "llvm.experimental.convergence."}

// mayBeConvergent reports whether LLVM's table may say so of an intrinsic, whatever its declaration leaves out.
// Only those that change the mode of a wave are also speculatable.
func mayBeConvergent(intrinsic *ir.Function) bool {
	name := intrinsic.Name
	isOfThreads := slices.ContainsFunc(ofThreads, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	return len(intrinsic.Attrs) == 0 || isOfThreads && (!intrinsic.Attrs.Has("speculatable") || strings.Contains(name, "wwm") || strings.Contains(name, "wqm"))
}

// isConvergent also holds the functions under way to that attribute.
func (c *unknownCall) isConvergent() bool {
	attrs, callee := c.attrs, c.In.Call.Callee.Func
	if callee != nil && !c.opaque {
		attrs = callee.Attrs
	}
	if c.Side == core.Target && c.attrs.Has("convergent") && !attrs.Has("convergent") && c.Source.Attrs.Has("convergent") && !c.Function.Attrs.Has("convergent") {
		c.Distrust(c.Reached, "a call that is convergent though its callee is not")
	}
	mayBe := c.opaque && callee != nil && mayBeConvergent(c.certain)
	if !attrs.Has("convergent") && !mayBe {
		return false
	}
	if isMarked := func(in *ir.Instr) bool { return in.Call != nil && in.Call.Attrs.Has("convergent") }; callee == nil && !scan.Reaches(c.Source, isMarked) {
		c.Doubt(c.Reached, "a call that becomes convergent")
	}
	if lost := c.NoLongerConvergent(); lost != nil && attrs.Has("convergent") && (lost == c.Function || c.Source.Module.Function(lost.Name) != nil) {
		c.Fault(c.B.True, fault.Trespass, "@"+lost.Name, "makes a convergent call")
	} else if lost != nil {
		c.Distrust(c.Reached, "whether "+c.callee+" is convergent")
	}
	return true
}

const theThreads = "the threads that make a convergent call"

// A meeting is a convergent call. Those with one name have the same path and inputs, but for the choices in them.
type meeting struct {
	name    string
	reached *smt.Term
	inputs  []*smt.Term
}

// threads returns what stands for the other threads at a convergent call, and for the inputs that they give it.
func (c *unknownCall) threads(inputs []*smt.Term) *smt.Term {
	unchosen := c.Unchosen(c.B.False)
	name := fmt.Sprint(c.callee, " ", unchosen.Of(c.Reached).ID)
	for _, x := range inputs {
		name += fmt.Sprint(" ", unchosen.Of(x).ID)
	}
	for f := c.Frame; f != nil; f = f.Caller {
		name += placeInLoops(f.Fn, f.Current.In)
	}
	all := core.Part[[]meeting](&c.RunParts)
	*all = append(*all, meeting{name, c.Reached, inputs})
	return c.Apply(smt.Function{Name: theThreads, Result: smt.BitVec(32), Marks: core.Input | core.Approximate}, c.TextNumber(name))
}

// compareMeetings requires those with one name to agree in their choices too.
func compareMeetings(c *memory.Comparison, followed *smt.Term) {
	b, sources := c.B, map[string][]meeting{}
	for _, s := range *core.Part[[]meeting](&c.Source.Core().RunParts) {
		sources[s.name] = append(sources[s.name], s)
	}
	for _, t := range *core.Part[[]meeting](&c.Target.Core().RunParts) {
		for _, s := range sources[t.name] {
			same := b.And(s.reached, t.reached)
			for i, x := range s.inputs {
				same = b.And(same, b.Eq(x, t.inputs[i]))
			}
			if differs := b.And(b.Or(t.reached, b.And(s.reached, followed)), b.Not(same)); differs != b.False {
				c.Agree("call", "threads that make a convergent call", c.Unmodelled(theThreads+core.Detail+"choices"), b.False, differs)
			}
		}
	}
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
