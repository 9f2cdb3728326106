package refine

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/loops"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// withCalleesApart proves a pair with unknown functions in the place of the callees that loop or
// recurse, and each of those that has changed on its own.
//
// The source with the target's callees refines the source, by the callees' proofs. The target refines
// that, since it does so whatever functions keep the attributes of the target's callees.
func withCalleesApart(task proof.Task, rest proof.Rest) proof.Outcome {
	callees := sharedCallees(task.Pair)
	// A fence on one side of a call bars the flags on the other, once the callee is inlined.
	if callees == nil || task.Options.Inputs != nil || task.Options.NoShortcuts || fastmath.HasFence(task.Source) {
		return rest(task)
	}
	changed, size := []proof.Pair{}, 0
	for _, c := range callees {
		if c.Source != c.Target && fullText(c.Source) != fullText(c.Target) {
			changed, size = append(changed, c), size+c.Source.Locals
		}
	}
	// A changed callee costs an assumption, which a proof of the whole does without.
	if len(changed) == 0 || size > budget.InlinedCallees {
		if apart := proveApart(task, rest, callees, changed); apart.Verdict.Holds() {
			return apart
		}
		return rest(task)
	}
	whole := rest(task)
	if whole.Verdict == verdict.Invalid || whole.Verdict.Holds() && !whole.Bounded || task.Err() != nil {
		return whole
	}
	if apart := proveApart(task, rest, callees, changed); apart.Verdict.Holds() {
		return apart
	}
	whole.Encoding = nil // its terms are gone
	return whole
}

// proveApart returns a proof with no bound, or else an outcome that does not hold.
func proveApart(task proof.Task, rest proof.Rest, callees, changed []proof.Pair) proof.Outcome {
	trial := task.Trial().Within(smt.Limited)
	trial.Options.VerdictOnly = true
	trial.Pair = proof.Pair{Source: withDeclarations(task.Source, task.Target, callees), Target: withDeclarations(task.Target, task.Target, callees)}
	out := rest(trial)
	if !out.Verdict.Holds() {
		return proof.Outcome{}
	}
	// A check with limited ticks seeks the counterexample that such an assumption would hide.
	undef := loops.UndefBehindCalls(task.Pair, trial.Pair, task.UndefInputs)
	if out = out.Assuming(undef...); len(undef) > 0 && task.Options.Ticks > 0 {
		return proof.Outcome{}
	}
	for _, c := range callees {
		// The switch keeps poison out of what an unknown function writes, which a body need not do.
		if task.NoPoisonInputs && mayStore(c.Target) {
			out = out.Assuming(fmt.Sprintf("@%s leaves no poison in memory", c.Target.Name))
		}
	}
	for _, trial.Pair = range changed {
		if !out.Verdict.Holds() || out.Bounded || interfaceChange(trial.Source, trial.Target) != "" {
			return proof.Outcome{}
		}
		irregular := "undef"
		if task.NoPoisonInputs {
			irregular = "undef or poison"
		}
		own := withCalleesApart(trial, rest)
		if !own.Verdict.Holds() || own.Bounded {
			return proof.Outcome{}
		}
		out = out.Assuming(own.Assumes...).Assuming(fmt.Sprintf("@%s is given no %s, in its arguments or in memory", trial.Source.Name, irregular))
		out.Warnings, out.Encoding = append(out.Warnings, own.Warnings...), nil
	}
	if !out.Verdict.Holds() || out.Bounded {
		return proof.Outcome{}
	}
	task.Record.Add(*trial.Record)
	return out
}

// fullText spells a function and all that it uses, with the metadata that a module's text leaves out.
func fullText(f *ir.Function) string {
	var text strings.Builder
	text.WriteString(ir.SideText(f))
	used, _ := f.Dependencies()
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			for _, m := range in.Metadata {
				if m.Opaque && m.Name != "llvm.loop" {
					text.WriteString(m.Name + m.Node().Spelling())
				}
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// sharedCallees pairs by name the functions that both sides call, and that loop, recurse or are linkonce_odr.
func sharedCallees(p proof.Pair) (shared []proof.Pair) {
	targets := calleesOf(p.Target)
	for _, source := range calleesOf(p.Source) {
		i := slices.IndexFunc(targets, func(f *ir.Function) bool { return f.Name == source.Name })
		if i >= 0 && source.Signature().Equal(targets[i].Signature()) && (repeats(source) || semantics.MayBeLessRefined(targets[i])) && !mentions(source, p.Source) && !mentions(targets[i], p.Target) &&
			actsAsUnknown(targets[i], p) {
			shared = append(shared, proof.Pair{Source: source, Target: targets[i]})
		}
	}
	return shared
}

// actsAsUnknown reports whether unknown functions can do all that the target's calls of a callee do. One
// with limited effects does the same whenever it sees the same. So if the callee chooses anew, each call must
// run at most once, and stand for calls of the source's own.
func actsAsUnknown(callee *ir.Function, p proof.Pair) bool {
	// An ordering acts on memory that the callee's attributes do not name.
	if hasAtomics(callee) {
		return false
	}
	if !needsOwnNames(callee, p.Target) {
		return true
	}
	calls := callsOf(p.Target, callee.Name)
	repeated := slices.ContainsFunc(semantics.LoopsOf(p.Target), func(l *semantics.Loop) bool {
		return slices.ContainsFunc(l.Blocks, func(block *ir.Block) bool {
			return slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool { return slices.Contains(calls, in) })
		})
	})
	return !repeated && (len(calls) == 1 || len(calls) == len(callsOf(p.Source, callee.Name)))
}

func hasAtomics(f *ir.Function) bool {
	used, _ := f.Dependencies()
	return slices.ContainsFunc(append(used, f), func(g *ir.Function) bool {
		return g.Has(func(in *ir.Instr) bool { return in.Ordering != "" })
	})
}

// needsOwnNames reports whether one unknown function would give equal results to calls that may differ.
func needsOwnNames(callee, caller *ir.Function) bool {
	return mayChoose(callee) && slices.ContainsFunc(callsOf(caller, callee.Name), func(in *ir.Instr) bool {
		return semantics.CallsMayMerge(slices.Concat(callee.Attrs, in.Call.Attrs))
	})
}

// mayChoose reports whether f, or a function that it uses, does more than compute with integers and copy.
func mayChoose(f *ir.Function) bool {
	used, _ := f.Dependencies()
	isFloat := func(v *ir.Value) bool { return v.Type != nil && v.Type.Scalar().Kind == ir.FloatType }
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			switch {
			case in.Op == "freeze", in.Op == "alloca", in.Flags&ir.NSZ != 0:
				return true
			case in.Call != nil && in.Call.Callee.Func != nil && semantics.RunsAsPartOfCaller(in.Call.Callee.Func):
			case in.Call != nil, !slices.Contains([]string{"phi", "select", "store", "ret"}, in.Op) && slices.ContainsFunc(in.Args, isFloat):
				return true
			}
		}
	}
	return false
}

// mayStore reports whether f, or a function that it uses, may put a value of its own in memory.
func mayStore(f *ir.Function) bool {
	used, _ := f.Dependencies()
	isPointer := func(v *ir.Value) bool { return v.Type != nil && v.Type.Scalar().Kind == ir.PointerType }
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			isIntrinsic := in.Call != nil && strings.HasPrefix(in.Call.Callee.Name, "llvm.")
			if slices.Contains([]string{"store", "atomicrmw", "cmpxchg"}, in.Op) || isIntrinsic && slices.ContainsFunc(in.Args, isPointer) {
				return true
			}
		}
	}
	return false
}

func callsOf(f *ir.Function, callee string) (calls []*ir.Instr) {
	for in := range f.Instructions() {
		if in.Call != nil && in.Call.Callee.Func != nil && in.Call.Callee.Func.Name == callee {
			calls = append(calls, in)
		}
	}
	return calls
}

// calleesOf lists the functions whose bodies f's own calls run.
func calleesOf(f *ir.Function) (callees []*ir.Function) {
	for in := range f.Instructions() {
		if in.Call == nil {
			continue
		}
		if g := in.Call.Callee.Func; g != nil && semantics.RunsAsPartOfCaller(g) && len(g.Blocks) > 0 && g.Name != f.Name && !slices.Contains(callees, g) {
			callees = append(callees, g)
		}
	}
	return callees
}

// repeats reports whether f has a loop, or it or a function that it uses calls itself.
func repeats(f *ir.Function) bool {
	used, _ := f.Dependencies()
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			if in.Call != nil && in.Call.Callee.Func == g {
				return true
			}
		}
	}
	return len(semantics.LoopsOf(f)) > 0
}

// mentions reports whether f may lead back to its caller, which would make the proof circular.
func mentions(f, caller *ir.Function) bool {
	used, _ := f.Dependencies()
	return slices.ContainsFunc(used, func(g *ir.Function) bool { return g.Name == caller.Name })
}

// withDeclarations returns a copy of f that calls a declaration of the target's callee in the place of
// each of the callees. Its name is none that LLVM knows.
func withDeclarations(f, target *ir.Function, callees []proof.Pair) *ir.Function {
	f = f.Clone()
	for _, c := range callees {
		areNumbered := needsOwnNames(c.Target, target) && len(callsOf(target, c.Target.Name)) > 1
		for i, in := range callsOf(f, c.Source.Name) {
			declared := *c.Target
			declared.Name, declared.Module, declared.Blocks, declared.Linkage = "the body of "+declared.Name, f.Module, nil, ""
			declared.Attrs = slices.DeleteFunc(slices.Clone(declared.Attrs), func(a ir.Attr) bool { return a.Name == "nocallback" }) // it binds no definition
			if areNumbered {
				declared.Name += fmt.Sprint(" at call ", i+1)
			}
			in.Call.Callee.Func, in.Call.Callee.Name = &declared, declared.Name
		}
	}
	return f
}
